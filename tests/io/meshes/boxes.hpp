#pragma once

#include "core/mesh.hpp"

namespace isoscope::test {

/// Of a cube whose corner i lies at the bits of i, counter-clockwise seen from outside.
inline constexpr std::uint32_t kCubeFaces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                                   {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};

inline glm::vec3 cubeCorner(std::uint32_t i) { return {i & 1, i >> 1 & 1, i >> 2 & 1}; }

/// Unit cubes, two apart along x.
inline Mesh cubes(std::uint32_t count = 1) {
  Mesh mesh;
  mesh.reset({8 * count, 12 * count});
  for (std::uint32_t i = 0; i < 8 * count; ++i) {
    const std::uint32_t cube = i / 8;
    mesh.vertices[i] = {cubeCorner(i) + glm::vec3{2 * cube, 0, 0},
                        packNormal(cubeCorner(i) - 0.5F)};
  }
  for (std::uint32_t i = 0; i < 12 * count; ++i) {
    const auto& face = kCubeFaces[i / 2 % 6];
    const std::uint32_t first = i / 12 * 8;
    mesh.triangles[i] = {{first + face[0], first + face[1 + i % 2], first + face[2 + i % 2]}};
  }
  return mesh;
}

}  // namespace isoscope::test
