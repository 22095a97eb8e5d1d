scoring_library = shared_library(
  'curbline',
  'curbline.c',
  dependencies: core,
  link_args: '-Wl,--exclude-libs,ALL',
  version: '0.0.0',
  install: true,
)
install_headers('curbline.h')
import('pkgconfig').generate(
  name: 'curbline',
  description: 'Scores for road boundaries: F1, naive connectivity, APLS and ECM',
  version: meson.project_version(),
  libraries: ['-L${libdir}', '-lcurbline'],
)
