find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(X11 REQUIRED)

# These run the real program.
isoscope_tests(app
  SOURCES commands_test.cpp extractors_test.cpp limits_test.cpp opening_test.cpp pictures.cpp
          field_window_test.cpp finish_commands_test.cpp finish_window_test.cpp
          formula_commands_test.cpp process.cpp window_driver.cpp window_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json PNG::PNG X11::X11)
set_property(SOURCE process.cpp PROPERTY COMPILE_DEFINITIONS ISOSCOPE_PROGRAM="$<TARGET_FILE:isoscope>")
add_dependencies(app_tests isoscope)

add_library(dense_display MODULE dense_display.cpp)
target_link_libraries(dense_display PRIVATE isoscope_options ${CMAKE_DL_LIBS})
set_target_properties(dense_display PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(app_tests dense_display)
