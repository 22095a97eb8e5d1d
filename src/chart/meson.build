core_sources += files(
  'camera.c',
  'splat.c',
)
