#pragma once

#include <cstdint>

#include "geometry/lattice.hpp"
#include "geometry/level.hpp"

// A brick is a block of samples whose range of values is kept, so that a drag reads only the
// bricks that the level passes through.
namespace isoscope {

inline constexpr int kBrickWidth = 32;
inline constexpr int kBrickSide = 8;

ISOSCOPE_HD constexpr glm::ivec3 brickSize() { return {kBrickWidth, kBrickSide, kBrickSide}; }
ISOSCOPE_HD glm::ivec3 bricksCovering(glm::ivec3 dims) {
  return (dims + brickSize() - 1) / brickSize();
}

/// Stored values, rounded outward. Both are NaN if a sample is not finite.
struct alignas(8) ValueRange {
  float low;
  float high;
};

/// The sides of the level that a set of points is on. Sets unite by OR.
using Sides = std::uint8_t;
inline constexpr Sides kLowSide = 1;
inline constexpr Sides kHighSide = 2;
inline constexpr Sides kBothSides = kLowSide | kHighSide;

/// Tells the sides of a lattice's bricks from the ranges of its volume's, without reading samples.
/// It errs only toward kBothSides.
struct BrickSorter {
  const ValueRange* ranges;
  glm::ivec3 rangeDims;
  Lattice lattice;
  StoredLevel level;

  ISOSCOPE_HD Sides sidesOf(ValueRange range) const {
    const bool allAbove = range.low >= level.threshold;
    if (!allAbove && !(range.high < level.threshold)) return kBothSides;
    return allAbove != level.inverted ? kHighSide : kLowSide;
  }

  ISOSCOPE_HD Sides operator()(glm::ivec3 brick) const {
    const glm::ivec3 firstPoint = brick * brickSize();
    const glm::ivec3 lastPoint = firstPoint + brickSize() - 1;
    const glm::ivec3 first = volumeBrickAt(firstPoint);
    const glm::ivec3 last = volumeBrickAt(lastPoint);
    Sides sides = 0;
    if (lattice.pad != 0 && (isOnWall(firstPoint) || isOnWall(lastPoint))) {
      sides = level.insideIsHigh ? kLowSide : kHighSide;
    }
    for (int z = first.z; z <= last.z && sides != kBothSides; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
          sides |= sidesOf(ranges[flatIndex({x, y, z}, rangeDims)]);
        }
      }
    }
    return sides;
  }

 private:
  ISOSCOPE_HD glm::ivec3 volumeBrickAt(glm::ivec3 point) const {
    return (lattice.begin + lattice.sampleNear(point) * lattice.step) / brickSize();
  }

  ISOSCOPE_HD bool isOnWall(glm::ivec3 point) const {
    return lattice.sampleNear(point) + lattice.pad != point;
  }
};

}  // namespace isoscope
