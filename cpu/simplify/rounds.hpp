#pragma once

#include "cpu/simplify/surface.hpp"

namespace isoscope::simplifying {

/// Collapses the cheapest edges until at most `target` triangles are left, or none can go.
void collapseDownTo(Surface& surface, std::int64_t target, Progress& progress);

}  // namespace isoscope::simplifying
