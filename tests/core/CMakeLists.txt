isoscope_tests(core SOURCES core_test.cpp LIBRARIES isoscope_core)
