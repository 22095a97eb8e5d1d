test_support = declare_dependency(
  link_with: static_library('test-support', files('support/editing.c', 'support/support.c'), dependencies: core),
  include_directories: include_directories('.'),
  dependencies: core,
)

# Each folder lists its GLib test programs in c_tests and its unittest modules in python_tests.
c_tests = []
python_tests = []
subdir('geometry')
subdir('raster')
subdir('dataset')
subdir('labels')
subdir('store')
subdir('metrics')
subdir('evaluate')
subdir('demo')
subdir('geo')
subdir('exchange')
subdir('fuzz')
subdir('nn')
subdir('agent')
subdir('learn')
subdir('cloud')
subdir('highway')
subdir('search')
subdir('edit')
subdir('check')
subdir('render')
subdir('report')
subdir('corridor')
subdir('chart')
subdir('library')
subdir('install')
subdir('cli')
subdir('window')

foreach path : c_tests
  name = path.replace('/', '-')
  program = executable(name, path + '.c', dependencies: test_support)
  test(
    name,
    program,
    # The suppression of GLib's own leak needs stacks that go through GLib.
    env: {'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8'},
    protocol: 'tap',
    timeout: 900,
    suite: path.split('/')[0],
  )
endforeach

foreach path : python_tests
  test(
    path.replace('/', '-'),
    python,
    args: ['-B', files('support/run_tap.py'), files(path + '.py')],
    env: {'CURBLINE_BUILD': meson.project_build_root()},
    protocol: 'tap',
    timeout: 900,
    suite: path.split('/')[0],
    is_parallel: not path.startswith('window'),
  )
endforeach
