c_tests += 'agent/test-expert'
c_tests += 'agent/test-tracer'
c_tests += 'agent/test-rehearsal'
python_tests += 'agent/test_trace'
