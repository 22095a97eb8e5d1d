c_tests += ['search/test-learning', 'search/test-search', 'search/test-similarity']
python_tests += ['search/test_exports', 'search/test_fit']
