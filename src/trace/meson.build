core_sources += files(
  'agents.c',
  'batch.c',
  'recipe.c',
  'rehearsal.c',
  'run-writer.c',
)
