config = configuration_data()
config.set_quoted('CB_VERSION', meson.project_version())
config.set_quoted('CB_APP_ID', app_id)
config.set_quoted('CB_LOCALE_DIR', get_option('localedir'))
config.set_quoted('CB_SCHEMA_DIR', schema_dir)
module_dir = get_option('libdir') / 'curbline'
config.set_quoted('CB_BIN_DIR', get_option('bindir'))
config.set_quoted('CB_MODULE_DIR', module_dir)
config.set_quoted('CB_PREFIX', get_option('prefix'))
configure_file(output: 'config.h', configuration: config)

core_libraries = [
  cc.find_library('m', required: false),
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('json-c', version: '>= 0.15', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libtiff-4', version: '>= 4.5', include_type: 'system'),
]

# Each folder may use only those above it.
core_sources = []
subdir('base')
subdir('geometry')
subdir('gdal')
subdir('raster')
subdir('geo')
subdir('exchange')
subdir('dataset')
subdir('labels')
subdir('store')
subdir('metrics')
subdir('evaluate')
subdir('demo')
subdir('tiling')
subdir('convert')
subdir('nn')
subdir('agent')
subdir('learn')
subdir('trace')
subdir('cloud')
subdir('highway')
subdir('search')
subdir('edit')
subdir('check')
subdir('render')
subdir('report')
subdir('corridor')
subdir('chart')

core = declare_dependency(
  link_with: static_library(
    'curbline-core',
    core_sources,
    dependencies: core_libraries,
    link_depends: gdal_module,
  ),
  include_directories: include_directories('.'),
  dependencies: core_libraries,
)

subdir('library')
subdir('cli')
subdir('app')
