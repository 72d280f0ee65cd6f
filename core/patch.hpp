#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace isoscope {

/// A run of a mesh's triangles that lie close together, such as those of one brick. The renderer
/// skips those that it cannot see. A mesh's patches, in any order, hold each triangle once.
/// shaders/patches.glsl has the same layout.
struct Patch {
  /// The box around the triangles, in index space.
  glm::vec3 low;
  glm::vec3 high;
  /// No triangle is larger than this along any axis.
  float triangleSize;
  std::uint32_t firstTriangle;
  std::uint32_t triangleCount;
};
static_assert(sizeof(Patch) == 36);

}  // namespace isoscope
