#pragma once

#include <cmath>
#include <numbers>

#include "core/portable.hpp"
#include "field/field.hpp"

namespace isoscope {

ISOSCOPE_HD float tangle(glm::dvec3 point) {
  const glm::vec3 scaled{point * 3.0};
  const glm::vec3 square = scaled * scaled;
  const glm::vec3 term = square * (square - 5.0F);
  return 0.2F * (term.x + term.y + term.z + 11.8F) + 0.5F;
}

/// One period per unit of length.
ISOSCOPE_HD float gyroid(glm::dvec3 point) {
  // Whole periods come off in double, so that every period has the same samples.
  const glm::dvec3 whole{std::rint(point.x), std::rint(point.y), std::rint(point.z)};
  const glm::vec3 angle{(point - whole) * (2 * std::numbers::pi)};
  return std::sin(angle.x) * std::cos(angle.y) + std::sin(angle.y) * std::cos(angle.z) +
         std::sin(angle.z) * std::cos(angle.x);
}

ISOSCOPE_HD float valueOf(FieldFunction function, glm::dvec3 point) {
  return function == FieldFunction::Tangle ? tangle(point) : gyroid(point);
}

}  // namespace isoscope
