#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/grid.hpp"
#include "core/mesh.hpp"

// Plain, slow checks of a mesh in index space, which share nothing with the product's.
namespace isoscope::test {

/// Finite positions, every vertex used, no triangle without area or repeated, and no edge walked
/// twice the same way.
testing::AssertionResult isSound(const Mesh& mesh);
/// Sound, not empty, and every edge is walked once each way.
testing::AssertionResult isClosed(const Mesh& mesh);
/// The same triangles with the same vertex bits, in any order.
testing::AssertionResult isSameSurface(const Mesh& mesh, const Mesh& other);

/// The ends of the edges that no triangle walks back.
std::vector<glm::vec3> rimOf(const Mesh& mesh);
double areaOf(const Mesh& mesh);
/// Positive if the triangles are counter-clockwise seen from outside.
double enclosedVolumeOf(const Mesh& mesh);
/// Of a closed mesh in one piece.
int genusOf(const Mesh& mesh);
Box boundsOf(const Mesh& mesh);
glm::dvec3 normalOf(const Vertex& vertex);

/// The triangles as `Key`s of their corners, each turned to start at its least, and sorted.
template <class Key>
std::vector<std::array<Key, 3>> inCanonicalOrder(std::vector<std::array<Key, 3>> triangles) {
  for (auto& corners : triangles) std::ranges::rotate(corners, std::ranges::min_element(corners));
  std::ranges::sort(triangles);
  return triangles;
}

}  // namespace isoscope::test
