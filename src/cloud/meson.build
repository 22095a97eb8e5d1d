core_libraries += dependency('dl')
core_sources += files(
  'columns.c',
  'las-units.c',
  'las.c',
  'laszip.c',
  'ply.c',
  'points.c',
  'reader.c',
  'table.c',
  'text.c',
)
