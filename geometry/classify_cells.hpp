#pragma once

#include "geometry/cell_cases.hpp"
#include "geometry/lattice.hpp"
#include "geometry/level.hpp"

namespace isoscope {

/// Finds the cases of a block of cells from its 27 samples. It shares no logic with the bit planes,
/// so that each checks the other.
template <class T>
class ClassifyCells {
 public:
  ClassifyCells(const SampleArray& array, const Lattice& lattice, const StoredLevel& level,
                CaseBlock* blocks, glm::ivec3 blockDims)
      : samples_(lattice.samplesOf<T>(array)),
        lattice_(lattice),
        threshold_(static_cast<T>(level.threshold)),
        inversion_(level.inverted ? kAll : 0),
        outside_(level.insideIsHigh ? 0 : kAll),
        blocks_(blocks),
        blockDims_(blockDims) {}

  ISOSCOPE_HD void operator()(glm::ivec3 block) const {
    blocks_[flatIndex(block, blockDims_)] = casesFrom(2 * block);
  }

 private:
  // Bit x + 3 y + 9 z stands for a point of the block.
  using Points = std::uint32_t;
  static constexpr Points kAll = (1U << 27) - 1;

  ISOSCOPE_HD CaseBlock casesFrom(glm::ivec3 first) const {
    Points high = 0;
    Points missing = 0;
    for (int z = 0; z < 3; ++z) {
      for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
          const T sample = samples_[lattice_.sampleNear(first + glm::ivec3{x, y, z})];
          high |= Points{sample >= threshold_} << (x + 3 * y + 9 * z);
          missing |= Points{isMissing(sample)} << (x + 3 * y + 9 * z);
        }
      }
    }
    high ^= inversion_;
    if (lattice_.pad != 0) {
      const Points real = pointsWithin(first - 1, lattice_.lastSample);
      high = (high & real) | (outside_ & ~real);
    }
    if (high == 0 || high == kAll) return 0;

    const Points unusable = missing | ~pointsWithin(first, lattice_.dims - 1);
    CaseBlock cases = 0;
    for (int cell = 0; cell < 8; ++cell) {
      const unsigned index = cornersOf(high, cell);
      const bool isCut = index != 255 && cornersOf(unusable, cell) == 0;
      cases |= CaseBlock{isCut ? index : 0} << 8 * cell;
    }
    return cases;
  }

  // Those of the points from `first` that lie between 0 and `last`.
  ISOSCOPE_HD static Points pointsWithin(glm::ivec3 first, glm::ivec3 last) {
    const auto along = [](int start, int most, int shift) {
      Points line = 0;
      for (int place = 0; place < 3; ++place) {
        line |= Points{start + place >= 0 && start + place <= most} << place * shift;
      }
      return line;
    };
    // Multiplying repeats a line for each row, and a layer for each slice.
    return along(first.x, last.x, 1) * along(first.y, last.y, 3) * along(first.z, last.z, 9);
  }

  // One bit for each corner of a cell, in the order of the case table.
  ISOSCOPE_HD static unsigned cornersOf(Points points, int cell) {
    const glm::ivec3 at = cornerOffset(cell);
    const Points own = points >> (at.x + 3 * at.y + 9 * at.z);
    return (own & 3) | (own >> 3 & 3) << 2 | (own >> 9 & 3) << 4 | (own >> 12 & 3) << 6;
  }

  Samples<const T> samples_;
  Lattice lattice_;
  T threshold_;
  Points inversion_;
  Points outside_;
  CaseBlock* blocks_;
  glm::ivec3 blockDims_;
};

}  // namespace isoscope
