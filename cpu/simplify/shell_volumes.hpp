#pragma once

#include "cpu/simplify/surface.hpp"

namespace isoscope::simplifying {

/// For each vertex, the volume that its shell encloses, in the unit of offsets. It is infinite if
/// the shell has a rim.
HostArray<float> shellVolumesOf(const Surface& surface);

}  // namespace isoscope::simplifying
