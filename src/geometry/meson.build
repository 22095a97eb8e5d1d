core_sources += files(
  'clip.c',
  'dense.c',
  'difference.c',
  'ends.c',
  'line.c',
  'lines.c',
  'links.c',
  'pixel-set.c',
  'segment-index.c',
  'simplify.c',
  'stretch.c',
  'trace.c',
)
