isoscope_library(field field.cpp fullerene.cpp)
target_link_libraries(isoscope_field PUBLIC isoscope_core)
