#pragma once

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "geometry/refine/normals.hpp"
#include "geometry/refiner.hpp"

namespace isoscope::refining {

/// Holds shifts in index space against a tolerance in the world. Only what takes a point off its
/// surface or its curve counts: a flat region stays as it is, however uneven its triangles.
class Gauge {
 public:
  Gauge(const glm::dmat4& indexToWorld, const Tolerance& tolerance) {
    // The world is scaled to about a unit a sample, so that float holds its squares in any units.
    const glm::dmat3 linear{indexToWorld};
    const double unit = std::cbrt(std::fabs(glm::determinant(linear)));
    toWorld_ = linear / unit;
    normalToWorld_ = glm::transpose(glm::inverse(linear / unit));
    constexpr double kMost = std::numeric_limits<float>::max();
    if (tolerance.viewpoint) {
      eye_ = glm::inverse(indexToWorld) * glm::dvec4{tolerance.viewpoint->eye, 1};
      perDistance_ =
          static_cast<float>(std::min(tolerance.distance * tolerance.viewpoint->pixelSize, kMost));
    } else {
      fixed_ = static_cast<float>(std::min(tolerance.distance / unit, kMost));
    }
  }

  ISOSCOPE_HD float lengthOf(glm::vec3 vector) const { return glm::length(toWorld_ * vector); }

  /// Whether `shift` takes `point` too far from the plane with this area vector.
  ISOSCOPE_HD bool leavesPlane(glm::vec3 point, glm::vec3 shift, glm::vec3 area) const {
    if (!isUsable(sizeOf(area))) return lengthOf(shift) > allowedAt(point);
    const glm::vec3 normal = area / sizeOf(area);
    return std::fabs(glm::dot(shift, normal)) >
           allowedAt(point) * glm::length(normalToWorld_ * normal);
  }

  /// Whether `shift` takes `point` too far from the line along `tangent`.
  ISOSCOPE_HD bool leavesLine(glm::vec3 point, glm::vec3 shift, glm::vec3 tangent) const {
    if (!isUsable(sizeOf(tangent))) return lengthOf(shift) > allowedAt(point);
    const glm::vec3 along = glm::normalize(toWorld_ * (tangent / sizeOf(tangent)));
    return glm::length(glm::cross(toWorld_ * shift, along)) > allowedAt(point);
  }

 private:
  ISOSCOPE_HD float allowedAt(glm::vec3 point) const {
    return perDistance_ > 0 ? perDistance_ * lengthOf(point - eye_) : fixed_;
  }

  glm::mat3 toWorld_{1};
  glm::mat3 normalToWorld_{1};
  glm::vec3 eye_{0};
  float perDistance_ = 0;
  float fixed_ = 0;
};

}  // namespace isoscope::refining
