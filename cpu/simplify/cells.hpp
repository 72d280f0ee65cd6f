#pragma once

#include <algorithm>
#include <bit>

#include "cpu/simplify/surface.hpp"

namespace isoscope::simplifying {

/// Shares out vertices among threads, by cubes 2^level homes wide. By default there is one.
struct Cells {
  int level = 8;
  int shift = 0;

  /// With 4096 vertices or more in each cell that a surface crosses.
  static int levelFor(std::size_t vertices) {
    return std::clamp(8 - (static_cast<int>(std::bit_width(vertices)) - 13) / 2, 3, 8);
  }

  std::size_t count() const { return std::size_t{1} << 3 * (8 - level); }

  std::uint32_t of(const Node& node) const {
    std::uint32_t cell = 0;
    for (int axis = 2; axis >= 0; --axis) {
      cell = cell << (8 - level) | ((node.home[axis] + shift) & 0xFF) >> level;
    }
    return cell;
  }
};

}  // namespace isoscope::simplifying
