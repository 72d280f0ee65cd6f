target_sources(io_tests PRIVATE zarr_test.cpp)
target_link_libraries(io_tests PRIVATE PkgConfig::BLOSC PkgConfig::LZ4 PkgConfig::ZSTD)
