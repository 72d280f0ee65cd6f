target_sources(io_tests PRIVATE
  colour_test.cpp file_test.cpp mosaic_test.cpp privacy_test.cpp series_test.cpp)
