python_tests += 'install/test_installed'
