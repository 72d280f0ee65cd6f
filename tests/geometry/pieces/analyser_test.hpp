#pragma once

#include <numbers>

#include "geometry/mesh_analyser.hpp"
#include "geometry/piece_tag.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {

/// A mesh that is put together by hand.
struct Soup {
  std::vector<glm::vec3> positions;
  std::vector<Triangle> triangles;

  enum class Facing { Out, In };

  Soup& addBox(glm::vec3 low, glm::vec3 high, Facing facing = Facing::Out) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (int corner = 0; corner < 8; ++corner) {
      positions.push_back(glm::mix(low, high, glm::bvec3{corner & 1, corner & 2, corner & 4}));
    }
    for (int axis = 0; axis < 3; ++axis) {
      for (const std::uint32_t side : {0U, 1U}) {
        std::uint32_t u = 1U << (axis + 1) % 3;
        std::uint32_t v = 1U << (axis + 2) % 3;
        if ((side == 1) != (facing == Facing::Out)) std::swap(u, v);
        const std::uint32_t start = first + (side << axis);
        triangles.push_back({{start, start + u, start + u + v}});
        triangles.push_back({{start, start + u + v, start + v}});
      }
    }
    return *this;
  }

  Soup& addCube(glm::vec3 low, float side, Facing facing = Facing::Out) {
    return addBox(low, low + side, facing);
  }

  /// Two cones of height 1 on a polygon of radius 1. Their tips are the first two vertices.
  static Soup spindle(std::uint32_t sides) {
    Soup soup{{{0, 0, 1}, {0, 0, -1}}, {}};
    for (std::uint32_t side = 0; side < sides; ++side) {
      const double angle = 2 * std::numbers::pi * side / sides;
      soup.positions.emplace_back(std::cos(angle), std::sin(angle), 0);
      const std::uint32_t next = 2 + (side + 1) % sides;
      soup.triangles.push_back({{0, 2 + side, next}});
      soup.triangles.push_back({{1, next, 2 + side}});
    }
    return soup;
  }

  Mesh mesh() const {
    Mesh result;
    result.reset({positions.size(), triangles.size()});
    for (std::size_t index = 0; index < positions.size(); ++index) {
      result.vertices[index] = {positions[index], static_cast<std::uint32_t>(index)};
    }
    std::ranges::copy(triangles, result.triangles.begin());
    return result;
  }
};

/// One analyser serves a whole test, as it does a drag.
class AnalyserTest : public OnEachBackend {
 protected:
  struct Selection {
    Mesh mesh;
    PieceCounts counts;
  };

  void SetUp() override {
    OnEachBackend::SetUp();
    if (IsSkipped() || HasFailure()) return;
    analyser_ = backend().makeAnalyser();
    input_ = backend().makeMesh();
    output_ = backend().makeMesh();
  }

  MeshAnalyser& analyser() { return *analyser_; }

  MeshSpan upload(const Mesh& mesh) {
    input_->upload(mesh);
    return input_->span();
  }

  SurfaceMeasures measure(const Mesh& mesh, const glm::dmat4& transform = glm::dmat4{1}) {
    return analyser_->measure(upload(mesh), transform, Progress{});
  }

  PieceCounts count(const Mesh& mesh) {
    return analyser_->countPieces(upload(mesh), glm::dmat4{1}, Progress{});
  }

  Selection select(const Mesh& mesh, const PieceFilter& filter,
                   const glm::dmat4& transform = glm::dmat4{1}) {
    Selection selection;
    selection.counts = analyser_->select(upload(mesh), transform, filter, *output_, Progress{});
    output_->moveTo(selection.mesh);
    return selection;
  }

  std::vector<std::uint32_t> tags(const Mesh& mesh) {
    count(mesh);
    analyser_->tagPieces(input_->span().vertices, Progress{});
    Mesh tagged;
    input_->moveTo(tagged);
    std::vector<std::uint32_t> result;
    for (const Vertex& vertex : tagged.vertices) result.push_back(tagOf(vertex.normal));
    return result;
  }

 private:
  std::unique_ptr<MeshAnalyser> analyser_;
  std::unique_ptr<ResidentMesh> input_;
  std::unique_ptr<ResidentMesh> output_;
};

}  // namespace isoscope::test
