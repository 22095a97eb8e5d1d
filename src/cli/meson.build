cli_sources = files(
  'check.c',
  'cli.c',
  'convert.c',
  'demo.c',
  'export.c',
  'fit.c',
  'hull.c',
  'info-cloud.c',
  'info.c',
  'labels.c',
  'main.c',
  'merge.c',
  'render.c',
  'scan.c',
  'score-options.c',
  'score-output.c',
  'score-table.c',
  'score.c',
  'train.c',
)

cli = executable('curbline-cli', cli_sources, dependencies: core, install: true)
