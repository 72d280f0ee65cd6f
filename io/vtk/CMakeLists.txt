find_package(pugixml REQUIRED)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET GLOBAL liblz4)

target_sources(isoscope_io PRIVATE
  ../block_stream.cpp
  image_data.cpp legacy_scanner.cpp legacy_values.cpp legacy_vtk.cpp
  pieces.cpp vti.cpp vti_data.cpp xml_attributes.cpp xml_outline.cpp)
target_link_libraries(isoscope_io PRIVATE pugixml PkgConfig::LZ4)
