#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "geometry/backend.hpp"
#include "geometry/executor.hpp"

namespace isoscope {

struct AreaAndExtent {
  double area = 0;
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  ISOSCOPE_HD AreaAndExtent operator+(const AreaAndExtent& other) const {
    return {
        area + other.area,
        {std::min(low.x, other.low.x), std::min(low.y, other.low.y), std::min(low.z, other.low.z)},
        {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
         std::max(high.z, other.high.z)}};
  }
};

struct MeasureTriangle {
  MeshSpan mesh;
  /// The transform without its origin, which would only cost digits.
  glm::dmat3 axes;

  ISOSCOPE_HD AreaAndExtent operator()(std::int64_t index) const {
    const auto corner = [&](int place) {
      return axes * glm::dvec3{mesh.vertices[mesh.triangles[index].corners[place]].position};
    };
    const glm::dvec3 a = corner(0);
    const glm::dvec3 b = corner(1);
    const glm::dvec3 c = corner(2);
    const double area = glm::length(glm::cross(b - a, c - a)) / 2;
    return AreaAndExtent{area, a, a} + AreaAndExtent{0, b, b} + AreaAndExtent{0, c, c};
  }
};

template <Executor E>
MeshMeasures measure(E& executor, const MeshSpan& mesh, const glm::dmat4& indexToWorld) {
  if (mesh.counts.triangles == 0) return {};
  const auto total = executor.template reduce<AreaAndExtent>(
      "measure", static_cast<std::int64_t>(mesh.counts.triangles),
      MeasureTriangle{mesh, glm::dmat3{indexToWorld}});
  const glm::dvec3 origin{indexToWorld[3]};
  return {mesh.counts, total.area, Box{total.low + origin, total.high + origin}};
}

}  // namespace isoscope
