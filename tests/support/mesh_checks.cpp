#include "tests/support/mesh_checks.hpp"

#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace isoscope::test {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

std::vector<Edge> sortedEdgesOf(const Mesh& mesh) {
  std::vector<Edge> edges;
  for (const auto& [corners] : mesh.triangles) {
    for (int side = 0; side < 3; ++side) edges.emplace_back(corners[side], corners[(side + 1) % 3]);
  }
  std::ranges::sort(edges);
  return edges;
}

glm::dvec3 cornerOf(const Mesh& mesh, const Triangle& triangle, int corner) {
  return mesh.vertices[triangle.corners[corner]].position;
}

glm::dvec3 areaVectorOf(const Mesh& mesh, const Triangle& triangle) {
  const glm::dvec3 first = cornerOf(mesh, triangle, 0);
  return glm::cross(cornerOf(mesh, triangle, 1) - first, cornerOf(mesh, triangle, 2) - first) / 2.0;
}

using VertexBits = std::array<std::uint32_t, 4>;

std::vector<std::array<VertexBits, 3>> bitsOf(const Mesh& mesh) {
  std::vector<std::array<VertexBits, 3>> triangles;
  for (const auto& [corners] : mesh.triangles) {
    auto& bits = triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) {
      bits.at(corner) = std::bit_cast<VertexBits>(mesh.vertices[corners[corner]]);
    }
  }
  return inCanonicalOrder(std::move(triangles));
}

}  // namespace

testing::AssertionResult isSound(const Mesh& mesh) {
  std::vector<bool> used(mesh.vertices.size());
  std::vector<std::array<std::uint32_t, 3>> faces;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle.corners) {
      if (corner >= used.size()) return testing::AssertionFailure() << "index " << corner;
      used[corner] = true;
    }
    const double area = glm::length(areaVectorOf(mesh, triangle));
    if (!std::isfinite(area) || area == 0) return testing::AssertionFailure() << "area " << area;
    std::ranges::sort(faces.emplace_back(std::to_array(triangle.corners)));
  }
  if (std::count(used.begin(), used.end(), false) > 0) {
    return testing::AssertionFailure() << "a vertex is unused";
  }
  std::ranges::sort(faces);
  if (std::ranges::adjacent_find(faces) != faces.end()) {
    return testing::AssertionFailure() << "a face is repeated";
  }
  const auto edges = sortedEdgesOf(mesh);
  if (std::ranges::adjacent_find(edges) != edges.end()) {
    return testing::AssertionFailure() << "an edge is walked twice the same way";
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult isClosed(const Mesh& mesh) {
  if (mesh.triangles.empty()) return testing::AssertionFailure() << "the mesh is empty";
  if (auto sound = isSound(mesh); !sound) return sound;
  if (!rimOf(mesh).empty()) return testing::AssertionFailure() << "the mesh has a rim";
  return testing::AssertionSuccess();
}

testing::AssertionResult isSameSurface(const Mesh& mesh, const Mesh& other) {
  if (mesh.counts() != other.counts()) {
    return testing::AssertionFailure()
           << mesh.vertices.size() << " vertices and " << mesh.triangles.size()
           << " triangles against " << other.vertices.size() << " and " << other.triangles.size();
  }
  if (bitsOf(mesh) != bitsOf(other)) return testing::AssertionFailure() << "the triangles differ";
  return testing::AssertionSuccess();
}

std::vector<glm::vec3> rimOf(const Mesh& mesh) {
  const auto edges = sortedEdgesOf(mesh);
  std::vector<glm::vec3> rim;
  for (const auto& [from, to] : edges) {
    if (!std::ranges::binary_search(edges, Edge{to, from})) {
      rim.push_back(mesh.vertices[from].position);
    }
  }
  return rim;
}

double areaOf(const Mesh& mesh) {
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += glm::length(areaVectorOf(mesh, triangle));
  return area;
}

double enclosedVolumeOf(const Mesh& mesh) {
  double volume = 0;
  for (const Triangle& triangle : mesh.triangles) {
    volume += glm::dot(areaVectorOf(mesh, triangle), cornerOf(mesh, triangle, 0)) / 3;
  }
  return volume;
}

int genusOf(const Mesh& mesh) {
  const auto euler = std::ssize(mesh.vertices) - std::ssize(mesh.triangles) / 2;
  return static_cast<int>(1 - euler / 2);
}

Box boundsOf(const Mesh& mesh) {
  Box box{mesh.vertices[0].position, mesh.vertices[0].position};
  for (const Vertex& vertex : mesh.vertices) {
    box.low = glm::min(box.low, glm::dvec3{vertex.position});
    box.high = glm::max(box.high, glm::dvec3{vertex.position});
  }
  return box;
}

glm::dvec3 normalOf(const Vertex& vertex) {
  return glm::normalize(glm::dvec3{unpackNormal(vertex.normal)});
}

}  // namespace isoscope::test
