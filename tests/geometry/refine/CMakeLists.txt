# Debian's CMake package for OpenSubdiv names static libraries that it does not ship.
find_path(OPENSUBDIV_INCLUDE_DIR opensubdiv/version.h REQUIRED)
find_library(OPENSUBDIV_LIBRARY osdCPU REQUIRED)

isoscope_tests(refine
  SOURCES ../backend_test.cpp loop_test.cpp refine_test.cpp smooth_test.cpp
  LIBRARIES isoscope_cpu isoscope_gpu ${OPENSUBDIV_LIBRARY})
target_include_directories(refine_tests SYSTEM PRIVATE ${OPENSUBDIV_INCLUDE_DIR})
