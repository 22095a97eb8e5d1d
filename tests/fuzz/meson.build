test(
  'fuzz-test-corpus',
  executable(
    'test-corpus',
    'readers.c',
    'test-corpus.c',
    c_args: '-DCORPUS="@0@"'.format(meson.current_source_dir() / 'corpus'),
    dependencies: test_support,
  ),
  # The suppression of GLib's own leak needs stacks that go through GLib.
  env: {'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8'},
  protocol: 'tap',
  timeout: 900,
  suite: 'fuzz',
)
