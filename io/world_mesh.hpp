#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <span>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"

namespace isoscope::io {

/// Takes the parts of a mesh from index space to the world, as every mesh format stores them.
class WorldMapping {
 public:
  explicit WorldMapping(const glm::dmat4& indexToWorld)
      : axes_(indexToWorld),
        origin_(indexToWorld[3]),
        normals_(normalTransform(indexToWorld)),
        mirrored_(mirrors(indexToWorld)) {}

  glm::vec3 position(const Vertex& vertex) const {
    return axes_ * glm::dvec3{vertex.position} + origin_;
  }
  /// Of unit length.
  glm::vec3 normal(const Vertex& vertex) const {
    return glm::normalize(normals_ * glm::dvec3{unpackNormal(vertex.normal)});
  }
  /// Counter-clockwise seen from outside.
  Triangle triangle(const Triangle& triangle) const {
    const auto [a, b, c] = triangle.corners;
    return mirrored_ ? Triangle{{a, c, b}} : triangle;
  }

 private:
  glm::dmat3 axes_;
  glm::dvec3 origin_;
  glm::dmat3 normals_;
  bool mirrored_;
};

/// How many triangles have distinct corners that become one as floats in the world.
std::uint64_t countCollapsedTriangles(std::span<const Mesh> surfaces, const Grid& grid,
                                      const Progress& progress);

}  // namespace isoscope::io
