target_sources(io_tests PRIVATE blanking_test.cpp vtk_test.cpp)
target_link_libraries(io_tests PRIVATE PkgConfig::LZ4)
