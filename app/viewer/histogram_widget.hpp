#pragma once

#include <span>

#include "geometry/level.hpp"
#include "geometry/statistics.hpp"

namespace isoscope {

/// Draws the histogram, on a logarithmic scale, with a marker at each level and the solid side of
/// the chosen one lit. While it is pressed, sets `dragged` to the value under the pointer and
/// returns true.
bool histogramWidget(const Histogram& histogram, std::span<const Level> levels, std::size_t chosen,
                     double& dragged);

}  // namespace isoscope
