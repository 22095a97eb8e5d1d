c_tests += 'chart/test-splat'
