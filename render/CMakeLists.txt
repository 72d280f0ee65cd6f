include(Glad)

isoscope_library(render
  camera.cpp geometry_pass.cpp gl_device.cpp gl_object.cpp mesh_buffers.cpp offscreen_context.cpp
  program.cpp renderer.cpp sample_vertices.cpp shading_passes.cpp texture.cpp)
target_link_libraries(isoscope_render
  PUBLIC isoscope_core
  PRIVATE isoscope_glad isoscope_shaders ${CMAKE_DL_LIBS})
