core_sources += files(
  'amendment.c',
  'corridor.c',
  'dossier.c',
  'gauging.c',
  'revisions.c',
  'scenery.c',
  'site.c',
  'swarm.c',
  'work-file.c',
)
