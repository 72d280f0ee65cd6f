#pragma once

#include <algorithm>

#include "core/grid.hpp"

namespace isoscope::filters {

/// Shares out a row in runs of up to `Lanes` samples, `Stride` apart. A CPU takes neighbours, which
/// its compiler vectorises; a GPU's threads take samples a warp apart, so that their loads
/// coalesce.
template <int Lanes, int Stride>
struct Run {
  static constexpr int kLanes = Lanes;
  static constexpr int kStride = Stride;

  int first;  ///< Its first sample's place in the row.
  int count;  ///< May be none.

  static int countIn(int width) { return divideRoundingUp(width, Lanes * Stride) * Stride; }

  ISOSCOPE_HD Run(int index, int width)
      : first(index / Stride * Lanes * Stride + index % Stride),
        count(std::min(Lanes, divideRoundingUp(width - first, Stride))) {}

  /// Calls `visitor(lane, its distance from the first sample)`.
  template <class Visitor>
  ISOSCOPE_HD void forEach(Visitor visitor) const {
    if constexpr (Stride == 1) {
      const int end = count;  // which the visitor's stores cannot alias
      for (int lane = 0; lane < end; ++lane) visitor(lane, lane);
    } else {
      // A fixed length keeps arrays of lanes in registers.
      for (int lane = 0; lane < Lanes; ++lane) {
        if (lane < count) visitor(lane, lane * Stride);
      }
    }
  }
};

}  // namespace isoscope::filters
