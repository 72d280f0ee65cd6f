find_package(pugixml REQUIRED)

target_sources(isoscope_io PRIVATE
  blanking.cpp image_data.cpp legacy_scanner.cpp legacy_values.cpp legacy_vtk.cpp
  pieces.cpp vti.cpp vti_data.cpp xml_attributes.cpp xml_outline.cpp)
target_link_libraries(isoscope_io PRIVATE pugixml::pugixml)
