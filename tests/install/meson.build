python_tests += 'install/test_installed'
python_tests += 'install/test_translation'
