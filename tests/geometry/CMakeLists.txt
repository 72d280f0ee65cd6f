# The tests of cpu/ and gpu/ are here too: each runs on both backends.
isoscope_tests(geometry
  SOURCES backend_test.cpp cases_test.cpp extract_test.cpp level_test.cpp odd_samples_test.cpp
          reference_mesher.cpp reference_test.cpp survey_test.cpp view_test.cpp
  LIBRARIES isoscope_cpu isoscope_gpu PkgConfig::Highway)
target_sources(geometry_tests PRIVATE receive_test.cpp)
