#include "io/transform_checks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace isoscope::io {
namespace {

constexpr double kLargest = 1e30;
// The volume of a cell with unit edges. Axes in one plane, rounded to float, stay below it.
constexpr double kFlattest = 1e-6;

}  // namespace

bool isUsableLength(double length) { return length >= 1 / kLargest && length <= kLargest; }

bool isUsableTransform(const glm::dmat4& transform) {
  glm::dmat3 axes{transform};
  for (int axis = 0; axis < 3; ++axis) {
    if (!isUsableLength(glm::length(axes[axis]))) return false;
    axes[axis] = glm::normalize(axes[axis]);
  }
  return std::abs(glm::determinant(axes)) > kFlattest &&
         glm::length(glm::dvec3{transform[3]}) <= kLargest;
}

double usableSpacing(double spacing, int axis, glm::ivec3 dims, const ReadJob& job) {
  if (isUsableLength(spacing)) return spacing;
  if (dims[axis] > 1 && !job.options.spacing) {
    job.warn(fmt::format("the spacing along {} is {:g}, so 1 is used; set it with --spacing",
                         "xyz"[axis], spacing));
  }
  return 1;
}

void completeAxis(glm::dmat4& transform, int axis) {
  const auto direction = [&](int other) {
    const glm::dvec3 column{transform[other % 3]};
    return isUsableLength(glm::length(column)) ? glm::normalize(column) : glm::dvec3{0};
  };
  const glm::dvec3 next = direction(axis + 1);
  const glm::dvec3 last = direction(axis + 2);
  glm::dvec3 normal = glm::cross(next, last);
  // With another axis missing too: the nearest world axis, less its part along the one that is not.
  for (int world = axis; world < axis + 3 && glm::length(normal) < kFlattest; ++world) {
    normal = glm::dmat3{1}[world % 3];
    normal -= next * next[world % 3] + last * last[world % 3];
  }
  transform[axis] = glm::dvec4{glm::normalize(normal), 0};
}

}  // namespace isoscope::io
