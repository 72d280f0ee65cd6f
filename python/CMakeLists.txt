# The extension isoscope._core. With the package's Python beside it, PYTHONPATH=build/python finds
# it without installing.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)
find_package(nlohmann_json REQUIRED)

nanobind_add_module(isoscope_python NB_SUPPRESS_WARNINGS
  binding/freeing.cpp binding/job.cpp binding/meshes.cpp binding/module.cpp binding/pictures.cpp
  binding/settings.cpp binding/sources.cpp)
target_link_libraries(isoscope_python
  PRIVATE isoscope_app isoscope_options nlohmann_json::nlohmann_json)
target_compile_definitions(isoscope_python PRIVATE ISOSCOPE_VERSION="${PROJECT_VERSION}")
# Other extensions bring a CUDA runtime or a Dear ImGui of their own.
target_link_options(isoscope_python PRIVATE LINKER:--exclude-libs,ALL)

set(package ${CMAKE_CURRENT_BINARY_DIR}/isoscope)
set_target_properties(isoscope_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS isoscope/*.py)
foreach(file ${modules} ${PROJECT_BINARY_DIR}/isoscope-dicom)
  get_filename_component(name ${file} NAME)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

install(TARGETS isoscope_python isoscope-dicom DESTINATION isoscope COMPONENT python EXCLUDE_FROM_ALL)
