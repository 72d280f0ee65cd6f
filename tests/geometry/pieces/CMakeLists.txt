isoscope_tests(pieces
  SOURCES ../backend_test.cpp measures_test.cpp pieces_test.cpp
  LIBRARIES isoscope_cpu isoscope_gpu)
