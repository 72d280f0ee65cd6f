find_package(TIFF REQUIRED)

target_sources(io_tests PRIVATE
  image_files.cpp large_blocks_test.cpp sets_test.cpp slices_test.cpp stacks_test.cpp tiff_test.cpp)
target_link_libraries(io_tests PRIVATE TIFF::TIFF)
