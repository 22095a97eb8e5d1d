c_tests += ['cloud/test-extraction', 'cloud/test-steps']
python_tests += ['cloud/test_formats', 'cloud/test_hull', 'cloud/test_text']
