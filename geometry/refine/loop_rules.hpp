#pragma once

#include <numbers>

#include "geometry/refine/surface.hpp"

// The weights of Loop, "Smooth subdivision surfaces based on triangles" (1987), with cubic
// B-splines along creases. They give shifts, made of differences: so what lies in a wall stays
// exactly in it.
namespace isoscope::refining {

/// Up to a right angle, by Taylor's series: the libraries of CPU and GPU round differently.
ISOSCOPE_HD float sineOf(float angle) {
  float series = 1;
  for (int power = 13; power > 1; power -= 2) {
    series = 1 - series * angle * angle * (1 / static_cast<float>(power * (power - 1)));
  }
  return series * angle;
}

/// Of each neighbour of a smooth vertex.
ISOSCOPE_HD float neighbourWeight(std::uint32_t valence) {
  if (valence == 6) return 1.0F / 16;
  const auto count = static_cast<float>(valence);
  const float sine = sineOf(std::numbers::pi_v<float> / count);
  const float root = 5.0F / 8 - sine * sine / 2;  // 3/8 + cos(2 pi / valence) / 4
  return (5.0F / 8 - root * root) / count;
}

/// How an old vertex moves. visit(Blade) sees its fan, unless it is a corner.
template <class Visit>
ISOSCOPE_HD glm::vec3 shiftOfVertex(const Surface& surface, std::int64_t vertex, const Star& star,
                                    Visit&& visit) {
  glm::vec3 pull{0};
  if (star.role == Role::Corner) return pull;
  const glm::vec3 centre = surface.positionOf(vertex);
  std::uint32_t valence = 0;
  surface.walkFan(star.corner, [&](const Blade& blade) {
    visit(blade);
    pull += surface.positionAt(blade.neighbour()) - centre;
    ++valence;
  });
  if (star.role == Role::Smooth) return pull * neighbourWeight(valence);
  return ((surface.positionOf(surface.otherEnd(star.creases[0], vertex)) - centre) +
          (surface.positionOf(surface.otherEnd(star.creases[1], vertex)) - centre)) *
         (1.0F / 8);
}

/// An edge, and the tips of its two triangles. On a crease those are its own ends.
struct Diamond {
  glm::vec3 from;
  glm::vec3 to;
  glm::vec3 left;
  glm::vec3 right;

  ISOSCOPE_HD glm::vec3 middle() const { return from + (to - from) * 0.5F; }
  /// From the middle to the edge's new vertex.
  ISOSCOPE_HD glm::vec3 shift() const { return ((left - from) + (right - to)) * (1.0F / 8); }
};

ISOSCOPE_HD Diamond diamondAt(const Surface& surface, const Links& links, Side side) {
  const glm::vec3 from = surface.positionAt(side);
  const glm::vec3 to = surface.positionAt(after(side));
  if (links.has(side, Links::kCrease)) return {from, to, from, to};
  return {from, to, surface.positionAt(before(side)),
          surface.positionAt(before(links.mateOf(side)))};
}

}  // namespace isoscope::refining
