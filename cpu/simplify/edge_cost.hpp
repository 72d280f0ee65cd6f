#pragma once

#include <algorithm>
#include <limits>

#include "cpu/simplify/surface.hpp"

namespace isoscope::simplifying {

inline constexpr float kNever = std::numeric_limits<float>::infinity();

/// The least error on an edge, by which collapses are ranked.
struct EdgeCost {
  float cost;   ///< Not negative; kNever if the pins forbid the collapse.
  float share;  ///< Where it lies: 0 at the first end, 1 at the second.
};

inline bool hasPinsOf(const Node& node, const Node& other) {
  return (other.pins & ~node.pins) == 0;
}

inline EdgeCost costOf(const Surface& surface, const Node& first, const Node& second) {
  // Where all errors vanish, this puts short edges first, and their middles before their ends.
  constexpr float kEvenness = 1e-6F;
  if (second.locked) return {kNever, 0};
  const glm::vec3 way = surface.offset(first.position, second.position);
  const float squared = glm::dot(way, way);
  const float even = kEvenness * squared * squared;

  // The error at share t is square t^2 + 2 linear t + constant.
  const float secondSquare = second.quadric.along(way);
  const float secondLinear = glm::dot(second.quadric.b, way);
  const float square = first.quadric.along(way) + secondSquare;
  const float linear = glm::dot(first.quadric.b, way) + secondLinear - secondSquare;
  const float constant = first.quadric.c + second.quadric.c + secondSquare - 2 * secondLinear;

  float share = 0;
  if ((first.pins | second.pins) == 0) {
    const float best = (even - linear) / (square + 2 * even);
    // Snapping to the ends keeps sharp corners exactly.
    if (best > 0.02F) share = best < 0.98F ? best : 1;
  } else if (!hasPinsOf(first, second)) {
    if (!hasPinsOf(second, first)) return {kNever, 0};
    share = 1;
  } else if (first.pins == second.pins && square + 2 * linear < 0) {
    share = 1;
  }
  return {std::max(0.0F, (square * share + 2 * linear) * share + constant) + even, share};
}

}  // namespace isoscope::simplifying
