#include "core/grid.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace isoscope {

glm::dvec3 Grid::spacing() const {
  const glm::dmat3 axes{indexToWorld};
  return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

Box Grid::bounds() const {
  return transformed({glm::dvec3{0}, glm::dvec3{dims - 1}}, indexToWorld);
}

glm::dmat4 axisAlignedTransform(glm::dvec3 spacing, glm::dvec3 origin) {
  glm::dmat4 transform{1};
  for (int axis = 0; axis < 3; ++axis) transform[axis][axis] = spacing[axis];
  transform[3] = glm::dvec4{origin, 1};
  return transform;
}

Box transformed(const Box& box, const glm::dmat4& transform) {
  Box result{glm::dvec3{transform[3]}, glm::dvec3{transform[3]}};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::dvec3 direction{transform[axis]};
    result.low += glm::min(direction * box.low[axis], direction * box.high[axis]);
    result.high += glm::max(direction * box.low[axis], direction * box.high[axis]);
  }
  return result;
}

bool mirrors(const glm::dmat4& transform) { return glm::determinant(glm::dmat3{transform}) < 0; }

glm::dmat3 normalTransform(const glm::dmat4& transform) {
  // Scaled to about unit size, so that the result also suits float whatever the file's units.
  const glm::dmat3 axes{transform};
  const double size = glm::length(axes[0]) + glm::length(axes[1]) + glm::length(axes[2]);
  return glm::transpose(glm::inverse(axes / size));
}

std::string formatDims(glm::ivec3 dims) { return fmt::format("{}x{}x{}", dims.x, dims.y, dims.z); }

}  // namespace isoscope
