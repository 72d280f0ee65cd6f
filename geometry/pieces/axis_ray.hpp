#pragma once

#include <cmath>

#include "geometry/pieces/mesh_job.hpp"

// A ray along x that never slips between triangles, though on a lattice it runs through vertices
// and edges all the time. It is moved aside by an infinitesimal, as in Edelsbrunner and Mücke,
// "Simulation of simplicity" (1990).
namespace isoscope::pieces {

struct Crossing {
  /// Positive; infinite for a miss.
  double distance = std::numeric_limits<double>::infinity();
  /// It meets the triangle's back.
  bool leavesSolid = false;
};

struct AxisRay {
  glm::dvec3 origin;
  /// Each 1 or -1: x is the way it runs, and y and z are the ways it is moved aside.
  glm::dvec3 signs;

  ISOSCOPE_HD Crossing cross(const MeshSpan& mesh, Triangle triangle) const {
    const glm::dvec3 a = (positionOf(mesh, triangle.corners[0]) - origin) * signs;
    const glm::dvec3 b = (positionOf(mesh, triangle.corners[1]) - origin) * signs;
    const glm::dvec3 c = (positionOf(mesh, triangle.corners[2]) - origin) * signs;
    const Hull hull = Hull{a, a} + Hull{b, b} + Hull{c, c};
    if (hull.high.x <= 0 || hull.high.y <= 0 || hull.high.z <= 0) return {};
    if (hull.low.y > 0 || hull.low.z > 0) return {};

    const glm::dvec3 weights{twiceArea(b, c), twiceArea(c, a), twiceArea(a, b)};
    const int side = sideOf(weights.x, b, c);
    if (side == 0 || sideOf(weights.y, c, a) != side || sideOf(weights.z, a, b) != side) return {};
    const double distance =
        glm::dot(weights, glm::dvec3{a.x, b.x, c.x}) / (weights.x + weights.y + weights.z);
    if (distance <= 0) return {};
    return {std::min(std::max(distance, hull.low.x), hull.high.x),
            side * signs.x * signs.y * signs.z > 0};
  }

 private:
  // Of the ray and an edge, seen along x. Kahan's form of a determinant has the exact sign.
  ISOSCOPE_HD static double twiceArea(glm::dvec3 from, glm::dvec3 to) {
    const double product = from.z * to.y;
    return std::fma(from.y, to.z, -product) + std::fma(-from.z, to.y, product);
  }

  // 0 only for an edge along x.
  ISOSCOPE_HD static int sideOf(double area, glm::dvec3 from, glm::dvec3 to) {
    if (area == 0) area = from.z - to.z;
    if (area == 0) area = to.y - from.y;
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
  }
};

}  // namespace isoscope::pieces
