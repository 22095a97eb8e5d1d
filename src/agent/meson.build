core_sources += files(
  'appraisal.c',
  'child.c',
  'expert-label.c',
  'expert-policy.c',
  'expert.c',
  'external.c',
  'referee.c',
  'replay.c',
  'step.c',
  'tracer.c',
  'trail.c',
)
