cmake_minimum_required(VERSION 3.25)
project(isoscope VERSION 0.1.0 DESCRIPTION "A fast iso-surface viewer" LANGUAGES C CXX)

option(ISOSCOPE_TESTS "Build the tests" ON)
option(ISOSCOPE_WERROR "Treat compiler warnings as errors" OFF)
set(ISOSCOPE_CUDA AUTO CACHE STRING "Build the CUDA backend: AUTO, ON or OFF")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Compiler)
include(Cuda)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(core)
add_subdirectory(io)
add_subdirectory(field)
add_subdirectory(geometry)
add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(shaders)
add_subdirectory(render)
add_subdirectory(scene)
add_subdirectory(app)

if(ISOSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
