core_sources += files(
  'cargo-files.c',
  'cargo.c',
  'export.c',
  'import.c',
  'losses.c',
  'write-file.c',
)
