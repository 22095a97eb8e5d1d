c_tests += 'highway/test-model'
