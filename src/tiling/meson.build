core_sources += files(
  'align.c',
  'cut.c',
  'grid.c',
  'overlap.c',
  'placed.c',
  'sources.c',
  'split.c',
  'stitch.c',
  'tile.c',
)
