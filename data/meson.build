datadir = get_option('datadir')

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('../icons/scalable/apps' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('../icons/symbolic/apps' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

# Compiled here too, for the program in the build folder.
install_data(app_id + '.gschema.xml', install_dir: schema_dir)
gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

foreach name, program : {'curbline': window, 'curbline-cli': cli}
  install_data('completion.bash', rename: name, install_dir: datadir / 'bash-completion/completions')
  custom_target(
    output: name + '.1',
    command: [python, files('../build-aux/manual.py'), program, meson.project_version()],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach

install_subdir('../docs', strip_directory: true, install_dir: datadir / 'doc/curbline')
install_data('README.md', rename: 'model-credits.md', install_dir: datadir / 'doc/curbline')

gnome.post_install(
  glib_compile_schemas: true,
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
