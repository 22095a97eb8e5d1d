core_sources += files(
  'expert-label.c',
  'expert-policy.c',
  'expert.c',
  'referee.c',
  'step.c',
  'tracer.c',
  'trail.c',
)
