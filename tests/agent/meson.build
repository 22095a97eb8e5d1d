c_tests += 'agent/test-expert'
c_tests += 'agent/test-tracer'
