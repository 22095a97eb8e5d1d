core_sources += files(
  'dataset.c',
  'folder.c',
  'line-file.c',
  'neighbours.c',
  'prediction.c',
  'run-shares.c',
  'run.c',
  'sequence.c',
  'splits.c',
  'truth.c',
)
