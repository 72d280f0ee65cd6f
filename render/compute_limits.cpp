#include "render/compute_limits.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "render/gl_device.hpp"

namespace isoscope {
namespace {

GLint64 limitOf(GLenum name) {
  GLint64 value = 0;
  glGetInteger64v(name, &value);
  return value;
}

}  // namespace

ComputeLimits ComputeLimits::ofDevice() {
  // More would overflow the edge functions, and offsets into a block.
  constexpr GLint64 kMostSubpixelBits = 8;
  constexpr GLint64 kMostBlockBytes = (GLint64{1} << 31) - 1;
  return {.indirectDraws =
              GLAD_GL_ARB_indirect_parameters != 0 && GLAD_GL_ARB_shader_draw_parameters != 0,
          .mayBeFaster = !currentGlDevice().software,
          .wideAtomics = GLAD_GL_NV_shader_atomic_int64 != 0 && GLAD_GL_ARB_gpu_shader_int64 != 0,
          .subpixelBits = static_cast<int>(std::min(limitOf(GL_SUBPIXEL_BITS), kMostSubpixelBits)),
          .blocks = static_cast<int>(std::min(limitOf(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
                                              limitOf(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS))),
          .blockBytes = static_cast<std::uint64_t>(
              std::min(limitOf(GL_MAX_SHADER_STORAGE_BLOCK_SIZE), kMostBlockBytes))};
}

}  // namespace isoscope
