target_sources(io_tests PRIVATE file_test.cpp series_test.cpp)
