#pragma once

#include <glad/gl.h>

#include "core/portable.hpp"
#include "render/camera.hpp"
#include "render/program.hpp"
#include "render/texture.hpp"

namespace isoscope {

/// The textures that one picture goes through. Private to render/.
struct Frame {
  /// In view space, where the pivot is 1 away. There is no far plane.
  static constexpr float kNearPlane = 1.0F / 256;

  /// Pixels drawn per pixel of the final picture, along each axis.
  int supersample = 1;

  /// The G-buffer, laid out in shaders/gbuffer.glsl. The compute rasteriser keeps its own depths,
  /// and
  /// has these for its large triangles.
  Texture depths{GL_DEPTH_COMPONENT32F};
  Texture surfaces{GL_RG32UI};

  Texture rawOcclusion{GL_RG32F};
  Texture occlusion{GL_RG32F};
  Texture shaded{GL_RGBA8};
  Texture antialiased{GL_RGBA8};

  /// An upper bound over the textures above, and what the compute rasteriser adds.
  static constexpr int kBytesPerPixel = 24;
  static constexpr int kComputeBytesPerPixel = 17;

  glm::ivec2 size() const { return depths.size(); }
  /// The side, in pixels, of the squares that share one value of occlusion.
  int cellSize() const { return supersample > 2 ? supersample : 2; }

  /// Throws LimitError.
  void resize(glm::ivec2 pixels) {
    for (Texture* texture : {&depths, &surfaces, &shaded, &antialiased}) texture->resize(pixels);
    const glm::ivec2 cells{divideRoundingUp(pixels.x, cellSize()),
                           divideRoundingUp(pixels.y, cellSize())};
    for (Texture* texture : {&rawOcclusion, &occlusion}) texture->resize(cells);
  }

  /// Sets the uniforms that shaders/gbuffer.glsl declares.
  void describeTo(const Program& program) const {
    program.set("size", size());
    program.set("nearPlane", kNearPlane);
    program.set("pixelPitch", static_cast<float>(Camera::kViewHeight / size().y));
    program.set("cellSize", cellSize());
  }
};

}  // namespace isoscope
