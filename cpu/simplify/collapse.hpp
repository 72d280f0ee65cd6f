#pragma once

#include "cpu/simplify/edge_cost.hpp"

namespace isoscope::simplifying {

/// What a collapse may do to the triangles that it changes.
struct ShapeLimits {
  /// The least cosine between a triangle's normals before and after.
  double turn;
  /// The least cosine between the normals of neighbours, unless it was less before.
  double fold;
  /// The least ratio of height to longest side, unless it was less than four times that before.
  double slimness;
  /// Whether to try other places when the best one breaks a limit.
  bool insists;
  /// The most that it may change the volume, away from rims, in the unit of offsets.
  double volume = 0;
};

/// The merging of a vertex with a neighbour. It writes only to the triangles and the neighbours of
/// the two, and reads one triangle further.
class Collapse {
 public:
  /// The fans are those of `kept` and `gone`, and must outlive this.
  Collapse(Surface& surface, std::uint32_t kept, const Fan& keptFan, std::uint32_t gone,
           const Fan& goneFan);

  /// Returns how many triangles went: none if it would change the topology or break the limits.
  int attempt(EdgeCost cost, const ShapeLimits& limits);

 private:
  /// A triangle that stays. Offsets are from the kept vertex.
  struct Wing {
    HalfEdge edge;  ///< From its end of the collapsing edge to `first`.
    std::uint32_t first;
    std::uint32_t second;
    bool wasAtGone;
    glm::dvec3 toFirst;
    glm::dvec3 toSecond;
    /// Twice its area vector.
    glm::dvec3 before;
    glm::dvec3 after;
  };

  /// The offsets at which the merged vertex keeps the volume.
  struct VolumePlane {
    glm::dvec3 swell{0};
    double before = 0;

    double sixfoldChangeAt(glm::dvec3 offset) const { return glm::dot(swell, offset) - before; }
  };

  bool keepsTopology() const;
  void addWings(const Fan& fan, std::uint32_t partner);
  std::span<Wing> wings() { return {wings_, wings_ + wingCount_}; }
  std::span<const Wing> wings() const { return {wings_, wings_ + wingCount_}; }

  glm::vec3 placeOnEdge(float share) const;
  glm::vec3 placeOffEdge(float share, glm::dvec3 step) const;
  VolumePlane volumePlane() const;
  glm::vec3 placeNear(EdgeCost cost, const VolumePlane& plane) const;

  bool keepsShape(glm::vec3 position, const ShapeLimits& limits);
  bool keepsShapeOf(const Wing& wing, glm::dvec3 apex, const ShapeLimits& limits) const;
  bool foldsOutward(const Wing& wing, const ShapeLimits& limits) const;

  int commit(glm::vec3 position);
  void removeTriangleOf(HalfEdge edge);

  Surface& surface_;
  std::uint32_t keptIndex_;
  std::uint32_t goneIndex_;
  Node& kept_;
  Node& gone_;
  const Fan& keptFan_;
  const Fan& goneFan_;
  glm::dvec3 toGone_;
  Quadric<double> quadric_;
  HalfEdge forward_ = kNone;   // from kept to gone
  HalfEdge backward_ = kNone;  // one of the two is missing on a rim
  int wingCount_ = 0;
  Wing wings_[2 * Fan::kMaxValence];
};

}  // namespace isoscope::simplifying
