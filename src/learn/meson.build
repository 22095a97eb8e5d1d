shipped_model = meson.project_source_root() / 'data' / 'curbline.model'
# Copying it makes Meson configure again when the model changes.
configure_file(input: shipped_model, output: 'curbline.model', command: ['cp', '@INPUT@', '@OUTPUT@'])
core_sources += configure_file(
  input: 'shipped.S.in',
  output: 'shipped.S',
  configuration: {'MODEL': 'src/learn/curbline.model', 'SUM': import('fs').hash(shipped_model, 'sha256')},
)

core_sources += files(
  'augment.c',
  'blank.c',
  'corrections.c',
  'encoder.c',
  'examples.c',
  'explore.c',
  'features.c',
  'guide.c',
  'learned.c',
  'lesson.c',
  'model-file.c',
  'model.c',
  'picture.c',
  'sides.c',
  'sight.c',
  'starts.c',
  'teach-encoder.c',
  'teach-policy.c',
  'train.c',
)
