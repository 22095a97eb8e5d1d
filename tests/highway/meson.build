c_tests += 'highway/test-model'
c_tests += 'highway/test-synthetic'
c_tests += 'highway/test-scenes'
c_tests += 'highway/test-direct'
