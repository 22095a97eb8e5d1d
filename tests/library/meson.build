python_tests += 'library/test_python'
