# The module is plain Python and serves any version, so it has one folder for PYTHONPATH to name.
configure_file(input: 'curbline.py', output: 'curbline.py', configuration: {'LIBRARY': '../src/library/libcurbline.so.0'})
install_data(
  configure_file(input: 'curbline.py', output: 'installed.py', configuration: {'LIBRARY': '../../libcurbline.so.0'}),
  rename: 'curbline.py',
  install_dir: module_dir / 'python',
)
