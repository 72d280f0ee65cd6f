#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>

#include "render/program.hpp"
#include "render/stage.hpp"

namespace isoscope {

/// How a stage's index space gets into a picture, as shaders/projection.glsl describes it.
struct Projection {
  Projection(const Stage& stage, glm::ivec2 pictureSize);

  void describeTo(const Program& program) const;
  /// Where surfaces coincide, as their caps do, the later one is seen. This brings its depths a
  /// small part of a pixel nearer, more than either rasteriser rounds by.
  void favourSurface(std::size_t index, const Program& program) const;
  /// The most pixels that a triangle in view spans if it is 1 away, and of size 1 in index space.
  float pixelsPerSize() const;

  glm::ivec2 size;
  glm::vec3 anchor;
  glm::mat4x3 anchoredToView;
  glm::mat4x3 anchoredToPicture;
  glm::mat3 normalToView;
  bool isMirrored;
};

}  // namespace isoscope
