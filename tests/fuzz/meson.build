test(
  'fuzz-test-corpus',
  executable(
    'test-corpus',
    'readers.c',
    'test-corpus.c',
    c_args: '-DCORPUS="@0@"'.format(meson.current_source_dir() / 'corpus'),
    dependencies: test_support,
  ),
  protocol: 'tap',
  timeout: 900,
  suite: 'fuzz',
)
