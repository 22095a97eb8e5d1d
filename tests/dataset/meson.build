c_tests += 'dataset/test-dataset'
c_tests += 'dataset/test-sequence'
python_tests += 'dataset/test_as_saved'
