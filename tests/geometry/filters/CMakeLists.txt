find_package(TBB REQUIRED)

isoscope_tests(filters
  SOURCES ../backend_test.cpp simplify_test.cpp volume_filter_test.cpp
  LIBRARIES isoscope_cpu isoscope_gpu isoscope_io TBB::tbb)
target_compile_definitions(filters_tests PRIVATE
  ISOSCOPE_SAMPLE_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
