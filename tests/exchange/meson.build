python_tests += 'exchange/test_convert'
python_tests += 'exchange/test_formats'
python_tests += 'exchange/test_predictions'
