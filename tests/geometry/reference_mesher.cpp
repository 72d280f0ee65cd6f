#include "tests/geometry/reference_mesher.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "geometry/cases.hpp"
#include "tests/support/mesh_checks.hpp"

namespace isoscope::test {
namespace {

// A grid edge is 3 * the index of its first sample + its axis.
using EdgeTriangles = std::vector<std::array<std::int64_t, 3>>;

double realValueAt(const Volume& volume, glm::ivec3 at) {
  return visitSampleType(volume.info.type, [&]<class T>(T) {
    return volume.info.scale.toReal(volume.samples<T>()[flatIndex(at, volume.info.grid.dims)]);
  });
}

CellCase caseOf(const Volume& volume, glm::ivec3 cell, double level) {
  int high = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const double value = realValueAt(volume, cell + cornerOffset(corner));
    if (std::isnan(value)) return {};
    high |= (value >= level ? 1 : 0) << corner;
  }
  return kCaseTable.cases[high];
}

EdgeTriangles referenceTriangles(const Volume& volume, Level level) {
  const glm::ivec3 dims = volume.info.grid.dims;
  EdgeTriangles triangles;
  for (std::int64_t index = 0; index < countOf(dims - 1); ++index) {
    const glm::ivec3 cell = coordinatesOf(index, dims - 1);
    const CellCase found = caseOf(volume, cell, level.value);
    for (int triangle = 0; triangle < found.triangleCount(); ++triangle) {
      auto& edges = triangles.emplace_back();
      for (int corner = 0; corner < 3; ++corner) {
        const auto edge = static_cast<int>(found.triangle(triangle) >> 4 * corner & 15);
        edges.at(corner) =
            3 * flatIndex(cell + cornerOffset(startOfEdge(edge)), dims) + axisOfEdge(edge);
      }
      if (level.inside == Inside::Below) std::swap(edges[0], edges[1]);
    }
  }
  return inCanonicalOrder(std::move(triangles));
}

// The grid edge that a vertex is rightly placed on, or -1.
std::int64_t edgeOf(const Vertex& vertex, const Volume& volume, Level level) {
  const glm::ivec3 start{vertex.position};
  const glm::dvec3 shift = glm::dvec3{vertex.position} - glm::dvec3{start};
  const int axis = (shift.y > 0 ? 1 : 0) + (shift.z > 0 ? 2 : 0);
  if (axis > 2 || shift[axis] != shift.x + shift.y + shift.z) return -1;
  glm::ivec3 end = start;
  ++end[axis];
  const double from = std::clamp(realValueAt(volume, start), -1e306, 1e306);
  const double to = std::clamp(realValueAt(volume, end), -1e306, 1e306);
  const double share = std::clamp((level.value - from) / (to - from), 1.0 / 1024, 1023.0 / 1024);
  const bool endIsOutside = (to < from) == (level.inside == Inside::Above);
  const double outward = normalOf(vertex)[axis] * (endIsOutside ? 1 : -1);
  if (!(std::abs(shift[axis] - share) <= 3e-7 * (end[axis] + 1)) || outward < -1e-4) return -1;
  return 3 * flatIndex(start, volume.info.grid.dims) + axis;
}

}  // namespace

testing::AssertionResult matchesReference(const Mesh& mesh, const Volume& volume, Level level) {
  if (auto sound = isSound(mesh); !sound) return sound;
  std::vector<std::int64_t> edges;
  for (const Vertex& vertex : mesh.vertices) {
    edges.push_back(edgeOf(vertex, volume, level));
    if (edges.back() < 0) {
      return testing::AssertionFailure() << "wrong vertex at " << vertex.position.x << ", "
                                         << vertex.position.y << ", " << vertex.position.z;
    }
  }
  EdgeTriangles triangles;
  for (const auto& [corners] : mesh.triangles) {
    triangles.push_back({edges[corners[0]], edges[corners[1]], edges[corners[2]]});
  }
  if (inCanonicalOrder(std::move(triangles)) != referenceTriangles(volume, level)) {
    return testing::AssertionFailure() << "the triangles differ";
  }
  std::ranges::sort(edges);
  if (std::ranges::adjacent_find(edges) != edges.end()) {
    return testing::AssertionFailure() << "an edge has two vertices";
  }
  return testing::AssertionSuccess();
}

}  // namespace isoscope::test
