c_tests += 'chart/test-splat'
python_tests += 'chart/test_plot'
