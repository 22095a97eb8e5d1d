core_sources += files(
  'swarm.c',
)
