#include "io/world_mesh.hpp"

#include <algorithm>
#include <limits>

namespace isoscope::io {
namespace {

// Extracted vertices keep 1/1024 of an edge apart, so near the origin there is no need to look.
bool floatsAreFineEnough(const Grid& grid) {
  const Box bounds = grid.bounds();
  const double farthest = glm::length(glm::max(glm::abs(bounds.low), glm::abs(bounds.high)));
  const glm::dvec3 spacing = grid.spacing();
  const double closest = std::min({spacing.x, spacing.y, spacing.z}) / 1024;
  return 4 * farthest * std::numeric_limits<float>::epsilon() < closest;
}

bool collapses(const Triangle& triangle, const Mesh& mesh, const WorldMapping& world) {
  for (int corner = 0; corner < 3; ++corner) {
    const Vertex& from = mesh.vertices[triangle.corners[corner]];
    const Vertex& to = mesh.vertices[triangle.corners[(corner + 1) % 3]];
    if (from.position != to.position && world.position(from) == world.position(to)) return true;
  }
  return false;
}

}  // namespace

std::uint64_t countCollapsedTriangles(std::span<const Mesh> surfaces, const Grid& grid,
                                      const Progress& progress) {
  if (floatsAreFineEnough(grid)) return 0;
  const WorldMapping world{grid.indexToWorld};
  std::uint64_t count = 0;
  for (const Mesh& mesh : surfaces) {
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      if (i % 65536 == 0) progress.throwIfCancelled();
      count += collapses(mesh.triangles[i], mesh, world) ? 1 : 0;
    }
  }
  return count;
}

}  // namespace isoscope::io
