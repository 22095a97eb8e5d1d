c_tests += 'learn/test-learned'
c_tests += 'learn/test-sides'
