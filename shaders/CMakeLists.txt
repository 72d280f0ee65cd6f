set(shaders
  surface.vert surface.frag occlusion.comp blur_occlusion.comp shade.comp antialias.comp
  downsample.comp sample_vertices.comp)
set(included colour.glsl gbuffer.glsl octahedral.glsl)

set(folder ${PROJECT_BINARY_DIR}/generated/embedded)
set(header ${folder}/shaders/sources.hpp)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
list(JOIN shaders "," names)
add_custom_command(
  OUTPUT ${header}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DSHADERS=${names}
          -DOUTPUT=${header} -P ${script}
  DEPENDS ${shaders} ${included} ${script}
  COMMENT "Embedding the shaders"
  VERBATIM)

add_library(isoscope_shaders INTERFACE ${header})
target_include_directories(isoscope_shaders SYSTEM INTERFACE ${folder})
