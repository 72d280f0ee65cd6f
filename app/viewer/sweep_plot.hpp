#pragma once

#include "scene/sweep.hpp"

namespace isoscope {

/// Area and volume against the level, each from 0 to its own greatest, with a mark at `level`.
/// Pressing it sets that level.
void sweepPlot(std::span<const SweepRow> rows, const Grid& grid, double& level);

}  // namespace isoscope
