#pragma once

#include <limits>

#include "geometry/cell_cases.hpp"

// The layout of a histogram pyramid, and the walk down it.
//
// A node of level k counts the triangles in a cube of 2^k cells a side; level 0 is the cells' cases
// themselves. The eight children of a node lie together in Morton order, so a step down is one
// load. Such octets lie row by row, and only where the lattice is: a flat one has a flat pyramid.
namespace isoscope {

template <class Count>
struct alignas(sizeof(Count) == 1 ? 8 : 16) Octet {
  Count counts[8];

  ISOSCOPE_HD std::uint64_t sum() const {
    std::uint64_t total = 0;
    for (const Count count : counts) total += count;
    return total;
  }
};

/// The last level whose nodes a `Count` holds, even if every cell is full.
template <class Count>
inline constexpr int kLastLevelOf = [] {
  int level = 0;
  for (Count most = std::numeric_limits<Count>::max(); most / 8 >= kMaxCellTriangles; most /= 8) {
    ++level;
  }
  return level;
}();

/// Calls `visitor(Count{})` with the narrowest type for the nodes of a level.
template <class Visitor>
decltype(auto) visitCountType(int level, Visitor&& visitor) {
  if (level <= kLastLevelOf<std::uint8_t>) return visitor(std::uint8_t{});
  if (level <= kLastLevelOf<std::uint16_t>) return visitor(std::uint16_t{});
  if (level <= kLastLevelOf<std::uint32_t>) return visitor(std::uint32_t{});
  return visitor(std::uint64_t{});
}

/// Moves from `node` to the child that holds its triangle number `rank`, and makes `rank` that
/// child's own. A `Rank` holds the sum of the children.
template <class Count, class Rank>
ISOSCOPE_HD void stepDown(Octet<Count> children, glm::ivec3& node, Rank& rank) {
  const auto passes = [&rank](Rank lowerHalf) {
    const bool isBeyond = rank >= lowerHalf;
    rank -= isBeyond ? lowerHalf : 0;
    return isBeyond;
  };
  // Selecting keeps the counts in registers, where indexing them by a variable would not.
  const Count* c = children.counts;
  const bool z = passes(Rank{c[0]} + c[1] + c[2] + c[3]);
  const Rank first = z ? Rank{c[4]} : Rank{c[0]};
  const Rank second = z ? Rank{c[5]} : Rank{c[1]};
  const Rank third = z ? Rank{c[6]} : Rank{c[2]};
  const bool y = passes(first + second);
  const bool x = passes(y ? third : first);
  node = 2 * node + glm::ivec3{x, y, z};
}

/// In an executor's memory. It owns nothing.
struct PyramidLevel {
  void* octets;
  /// In octets, which is in nodes of the level above.
  glm::ivec3 dims;

  template <class Count>
  ISOSCOPE_HD Octet<Count>& childrenOf(glm::ivec3 parent) const {
    return static_cast<Octet<Count>*>(octets)[flatIndex(parent, dims)];
  }
};

/// Where a triangle comes from.
struct TriangleInCell {
  glm::ivec3 cell;
  unsigned caseIndex;
  int index;
};

struct Pyramid {
  static constexpr int kMaxLevels = 20;
  static_assert(kMaxSamplesPerAxis + 2 <= 1 << kMaxLevels);

  CellCases cells;
  /// From 1 to `top`, which is one octet.
  PyramidLevel levels[kMaxLevels];
  int top;

  /// Triangles are numbered in the Morton order of their cells.
  ISOSCOPE_HD TriangleInCell find(std::uint64_t triangle) const {
    constexpr int kLast8 = kLastLevelOf<std::uint8_t>;
    constexpr int kLast16 = kLastLevelOf<std::uint16_t>;
    constexpr int kLast32 = kLastLevelOf<std::uint32_t>;
    glm::ivec3 node{0};
    descend<std::uint64_t>(kMaxLevels - 1, kLast32, node, triangle);
    descend<std::uint32_t>(kLast32, kLast32 - 1, node, triangle);
    auto rank = static_cast<std::uint32_t>(triangle);
    descend<std::uint32_t>(kLast32 - 1, kLast16, node, rank);
    descend<std::uint16_t>(kLast16, kLast8, node, rank);
    descend<std::uint8_t>(kLast8, 0, node, rank);

    const CaseBlock block = cells.blocks[flatIndex(node, cells.dims)];
    Octet<std::uint32_t> base{};
    for (int cell = 0; cell < 8; ++cell) {
      base.counts[cell] = cells.lookup->triangleCounts[caseIn(block, cell)];
    }
    stepDown(base, node, rank);
    return {node, caseIn(block, placeInBlock(node)), static_cast<int>(rank)};
  }

 private:
  // Through those of the levels `from` ... `below` + 1 that the pyramid has.
  template <class Count, class Rank>
  ISOSCOPE_HD void descend(int from, int below, glm::ivec3& node, Rank& rank) const {
    for (int level = from < top ? from : top; level > below; --level) {
      stepDown(levels[level].childrenOf<Count>(node), node, rank);
    }
  }
};

}  // namespace isoscope
