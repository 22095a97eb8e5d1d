c_tests += ['geo/test-layer']
