set(shaders
  surface.vert surface.frag occlusion.comp blur_occlusion.comp shade.comp antialias.comp
  downsample.comp sample_vertices.comp find_patches.comp cull_patches.comp small_triangles.comp
  large_triangles.vert large_triangles.frag depth_pyramid.comp resolve.comp)
set(included
  colour.glsl depth_pyramid.glsl gbuffer.glsl mesh_blocks.glsl octahedral.glsl pack_surface.glsl
  patch_queue.glsl patches.glsl projection.glsl subpixels.glsl visibility.glsl wireframe.glsl)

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
