#pragma once

#include <cstdint>
#include <limits>

#include "core/portable.hpp"

namespace isoscope::pieces {

inline constexpr std::uint32_t kNoShell = std::numeric_limits<std::uint32_t>::max();

enum class ShellKind : std::uint8_t {
  Outer,   ///< No rim, and faces outward.
  Cavity,  ///< No rim, and faces inward.
  Open
};

/// Which sides of the mesh's box something touches. They stand for the volume's walls.
struct Sides {
  /// A bit for each axis.
  std::uint8_t low = 0;
  std::uint8_t high = 0;

  ISOSCOPE_HD bool any() const { return (low | high) != 0; }
  ISOSCOPE_HD bool anyOpposite() const { return (low & high) != 0; }
  ISOSCOPE_HD bool all() const { return (low & high) == 7; }
  ISOSCOPE_HD void add(Sides other) {
    low |= other.low;
    high |= other.high;
  }
};

/// All that the host needs to know of a shell. Volumes are in world units.
struct Shell {
  /// Negative if it faces inward. See DescribeShells for an open one.
  double volume;
  /// An allowance for what lies behind an opening that no wall closes.
  double behindOpening;
  /// What rays along +x and -x meet first from its ends, or kNoShell. For an Outer shell, the first
  /// bounds the same empty space; for the others, both bound the same solid.
  std::uint32_t neighbours[2];
  ShellKind kind;
  Sides sides;
  /// So that every byte which goes to the host has been written.
  std::uint8_t padding[5]{};
};
static_assert(sizeof(Shell) == 32);

}  // namespace isoscope::pieces
