project(
  'curbline',
  'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.curbline.Curbline'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wvla',
    # Scores must not depend on whether the processor fuses a multiply with an add.
    '-ffp-contract=off',
    '-fno-math-errno',
    # Installed programs do not say where they were built.
    '-ffile-prefix-map=' + meson.project_build_root() + '=.',
    '-ffile-prefix-map=' + meson.project_source_root() + '=.',
  ),
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="curbline"',
  '-DGETTEXT_PACKAGE="curbline"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  language: 'c',
)

schema_dir = get_option('datadir') / 'glib-2.0' / 'schemas'
python = find_program('/usr/bin/python3', 'python3')

subdir('ui')
subdir('po')
subdir('src')
subdir('data')
subdir('python')
subdir('tests')
subdir('benchmarks')
