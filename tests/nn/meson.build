c_tests += 'nn/test-gradients'
