#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/stages.hpp"
#include "geometry/cases.hpp"
#include "geometry/executor.hpp"

// What the passes of the classic extractors work on: the case of every cell, a byte each.
namespace isoscope {

/// The cases of a block of 2×2×2 cells. Byte c is that of the cell at 2 * block + cornerOffset(c),
/// and is 0 for every cell without triangles.
using CaseBlock = std::uint64_t;

ISOSCOPE_HD unsigned caseIn(CaseBlock block, int cell) {
  return static_cast<unsigned>(block >> 8 * cell) & 0xFFU;
}

/// `at`, a point or a cell, is 2 * blockHolding(at) + cornerOffset(placeInBlock(at)).
ISOSCOPE_HD glm::ivec3 blockHolding(glm::ivec3 at) { return {at.x >> 1, at.y >> 1, at.z >> 1}; }
ISOSCOPE_HD int placeInBlock(glm::ivec3 at) {
  return (at.x & 1) | (at.y & 1) << 1 | (at.z & 1) << 2;
}

/// The case table as kernels read it, for one side as the inside.
struct CaseLookup {
  /// Their triangles are counter-clockwise seen from outside.
  CellCase cases[256];
  std::uint8_t triangleCounts[256];

  static CaseLookup facingOut(bool insideIsHigh) {
    CaseLookup lookup{};
    for (int index = 0; index < 256; ++index) {
      const CellCase cell = kCaseTable.cases[index];
      std::uint64_t bits = static_cast<std::uint64_t>(cell.triangleCount()) << 60;
      for (int corner = 0; corner < 3 * cell.triangleCount(); ++corner) {
        const std::uint64_t edge =
            cell.triangle(corner / 3) >> shiftOfCorner(corner % 3, insideIsHigh) & 15;
        bits |= edge << 4 * corner;
      }
      lookup.cases[index] = {bits};
      lookup.triangleCounts[index] = static_cast<std::uint8_t>(cell.triangleCount());
    }
    return lookup;
  }
};

/// A lattice's classified cells, in an executor's memory. It owns nothing.
struct CellCases {
  const CaseBlock* blocks;
  /// In blocks. They cover every point of the lattice, and so a layer more than its cells.
  glm::ivec3 dims;
  const CaseLookup* lookup;

  /// No triangles beyond the blocks.
  ISOSCOPE_HD CaseBlock at(glm::ivec3 block) const {
    return isWithin(block, dims) ? blocks[flatIndex(block, dims)] : 0;
  }

  ISOSCOPE_HD unsigned trianglesIn(CaseBlock block) const {
    if (block == 0) return 0;
    unsigned count = 0;
    for (int cell = 0; cell < 8; ++cell) count += lookup->triangleCounts[caseIn(block, cell)];
    return count;
  }

  ISOSCOPE_HD static bool isWithin(glm::ivec3 at, glm::ivec3 box) {
    const glm::ivec3 left = box - 1 - at;
    return (at.x | at.y | at.z | left.x | left.y | left.z) >= 0;
  }
};

/// One extraction, as the passes after classifying see it.
template <Executor E>
struct ClassicJob {
  static constexpr std::string_view kPurpose = "extracting the surface";

  E& executor;
  CellCases cells;
  Stages<E>& stages;
  const Progress& progress;
};

/// The place of the lowest set bit, of which there is one.
ISOSCOPE_HD int lowestBitOf(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

}  // namespace isoscope
