core_sources += files('loader.c')
core_libraries += dependency('gmodule-no-export-2.0', include_type: 'system')

gdal_module = shared_module(
  'curbline-gdal',
  files(
    '../base/error.c',
    'confine.c',
    'crs.c',
    'dissolve.c',
    'layer-read.c',
    'layer-write.c',
    'module.c',
    'raster.c',
  ),
  dependencies: [
    cc.find_library('m', required: false),
    dependency('gdal', version: '>= 3.4', include_type: 'system'),
    dependency('gio-2.0', include_type: 'system'),
    dependency('json-c', include_type: 'system'),
  ],
  include_directories: include_directories('..'),
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: module_dir,
)
