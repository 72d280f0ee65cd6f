#pragma once

#include <optional>

#include "core/grid.hpp"
#include "field/kernel_parts.hpp"
#include "field/tape.hpp"

namespace isoscope {

/// The first output at one point of the world, in double. The tape reads no volume.
double valueAt(const Tape& tape, const kernel::Inputs& inputs, glm::dvec3 point);

/// A place where the formula crosses `level` by way of infinity, as 1/x does, which sampling takes
/// for a surface. It looks along a few lines of the box, so it finds walls and not specks.
std::optional<glm::dvec3> findPole(const Tape& tape, const kernel::Inputs& inputs, const Box& box,
                                   double level);

}  // namespace isoscope
