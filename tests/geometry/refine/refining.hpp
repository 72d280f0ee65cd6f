#pragma once

#include <map>
#include <numbers>
#include <span>

#include "geometry/refiner.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {

/// Refines with the same scratch memory every time, as a drag does.
class Refining : public OnEachBackend {
 protected:
  Refiner& refiner() {
    if (!refiner_) refiner_ = backend().makeRefiner();
    return *refiner_;
  }

  Mesh refine(const Mesh& mesh, const Refinement& refinement,
              const glm::dmat4& indexToWorld = glm::dmat4{1}) {
    const auto input = backend().makeMesh();
    const auto output = backend().makeMesh();
    input->upload(mesh);
    const MeshCounts counts =
        refiner().refine(input->span(), indexToWorld, refinement, *output, Progress{});
    Mesh result;
    output->moveTo(result);
    EXPECT_EQ(result.counts(), counts);
    return result;
  }

  /// At level 0.
  Mesh surfaceOf(const Volume& volume, bool withCaps = false) {
    const glm::ivec3 dims = volume.info.grid.dims;
    return extract(volume, {0}, withCaps ? capped(dims) : View::whole(dims));
  }

 private:
  std::unique_ptr<Refiner> refiner_;
};

inline Box wallsOf(glm::ivec3 dims) { return {glm::dvec3{0}, glm::dvec3{dims - 1}}; }

/// Samples of 1 and -1: a staircase.
inline Volume binaryBall(glm::ivec3 dims, glm::dvec3 centre, double radius) {
  return volumeOf(
      dims, [=](glm::ivec3 at) { return glm::distance(glm::dvec3{at}, centre) < radius ? 1 : -1; });
}

/// A mesh as a file might hold it.
struct Sketch {
  std::vector<glm::vec3> points;
  std::vector<Triangle> triangles;

  Mesh mesh() const {
    Mesh result;
    result.reset({points.size(), triangles.size()});
    for (std::size_t index = 0; index < points.size(); ++index) {
      result.vertices[index] = {points[index], 0};
    }
    std::ranges::copy(triangles, result.triangles.begin());
    return result;
  }
};

/// Vertices 0 and 1 are the tips, at z = 1 and -1, and the rest a unit circle.
inline Sketch bipyramid(std::uint32_t valence) {
  Sketch sketch{{{0, 0, 1}, {0, 0, -1}}};
  for (std::uint32_t index = 0; index < valence; ++index) {
    const double angle = 2 * std::numbers::pi * index / valence;
    const std::uint32_t next = 2 + (index + 1) % valence;
    sketch.points.emplace_back(std::cos(angle), std::sin(angle), 0);
    sketch.triangles.push_back({{0, 2 + index, next}});
    sketch.triangles.push_back({{1, next, 2 + index}});
  }
  return sketch;
}

/// Bits 2 axis and 2 axis + 1 are set in the low and the high wall.
inline unsigned wallsAt(glm::dvec3 point, const Box& walls) {
  unsigned bits = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (point[axis] == walls.low[axis]) bits |= 1U << 2 * axis;
    if (point[axis] == walls.high[axis]) bits |= 2U << 2 * axis;
  }
  return bits;
}

inline unsigned wallsAt(const Mesh& mesh, const Triangle& triangle, const Box& walls) {
  unsigned bits = ~0U;
  for (const auto corner : triangle.corners) bits &= wallsAt(mesh.vertices[corner].position, walls);
  return bits;
}

inline glm::dvec3 areaVectorOf(const Mesh& mesh, const Triangle& triangle) {
  const auto at = [&](int place) {
    return glm::dvec3{mesh.vertices[triangle.corners[place]].position};
  };
  return glm::cross(at(1) - at(0), at(2) - at(0)) / 2.0;
}

/// The triangles on each edge.
inline auto edgesOf(const Mesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Triangle>> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (int place = 0; place < 3; ++place) {
      edges[std::minmax(triangle.corners[place], triangle.corners[(place + 1) % 3])].push_back(
          triangle);
    }
  }
  return edges;
}

inline bool isSameMesh(const Mesh& mesh, const Mesh& other) {
  return mesh.counts() == other.counts() &&
         std::ranges::equal(std::as_bytes(std::span{mesh.vertices}),
                            std::as_bytes(std::span{other.vertices})) &&
         std::ranges::equal(std::as_bytes(std::span{mesh.triangles}),
                            std::as_bytes(std::span{other.triangles}));
}

}  // namespace isoscope::test
