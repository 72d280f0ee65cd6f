find_package(nlohmann_json REQUIRED)
pkg_check_modules(BLOSC REQUIRED IMPORTED_TARGET GLOBAL blosc)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

target_sources(isoscope_io PRIVATE
  array_metadata.cpp axes.cpp chunk_files.cpp chunk_rows.cpp codecs.cpp images.cpp json_file.cpp
  read_samples.cpp zarr.cpp)
target_link_libraries(isoscope_io PRIVATE nlohmann_json::nlohmann_json PkgConfig::BLOSC PkgConfig::ZSTD)
