c_tests += 'corridor/test-corridor'
c_tests += 'corridor/test-work-file'
