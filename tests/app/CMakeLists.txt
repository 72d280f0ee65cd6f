find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(X11 REQUIRED)

# These run the real program.
isoscope_tests(app
  SOURCES commands_test.cpp pictures.cpp process.cpp window_driver.cpp window_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json PNG::PNG X11::X11)
set_property(SOURCE process.cpp PROPERTY COMPILE_DEFINITIONS ISOSCOPE_PROGRAM="$<TARGET_FILE:isoscope>")
add_dependencies(app_tests isoscope)
