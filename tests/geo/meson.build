c_tests += ['geo/test-layer']
python_tests += ['geo/test_imagery', 'geo/test_module', 'geo/test_tiling']
