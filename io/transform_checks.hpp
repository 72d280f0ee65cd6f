#pragma once

#include <glm/mat4x4.hpp>

#include "io/read_job.hpp"

// Making sound transforms out of what headers say.
namespace isoscope::io {

/// Whether an axis can be this long: positive, and far from the ends of float's range.
bool isUsableLength(double length);
/// Whether the axes have usable lengths and span space, and the origin is within float's range.
bool isUsableTransform(const glm::dmat4& transform);

/// `spacing` if it is usable, else 1. That earns a warning unless the axis has a single sample or
/// the options replace the spacing.
double usableSpacing(double spacing, int axis, glm::ivec3 dims, const ReadJob& job);

/// Replaces the axis by a unit vector at right angles to the others, without mirroring.
void completeAxis(glm::dmat4& transform, int axis);

}  // namespace isoscope::io
