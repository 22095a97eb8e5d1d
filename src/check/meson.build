core_sources += files(
  'check.c',
  'contacts.c',
  'crossings.c',
  'ends.c',
  'overlaps.c',
  'patch.c',
  'repair.c',
  'seams.c',
  'survey.c',
  'vertices.c',
)
