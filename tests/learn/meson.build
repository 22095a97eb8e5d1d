c_tests += 'learn/test-learned'
c_tests += 'learn/test-sides'
python_tests += 'learn/test_train'
