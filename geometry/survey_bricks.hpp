#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/bricks.hpp"

// Functions that read one brick of a volume, for an executor's forEach.
namespace isoscope {

/// Of stored values.
struct SampleTotals {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  double sum = 0;
  std::uint64_t nonFinite = 0;
  std::uint64_t missing = 0;

  ISOSCOPE_HD SampleTotals operator+(const SampleTotals& other) const {
    return {std::min(min, other.min), std::max(max, other.max), sum + other.sum,
            nonFinite + other.nonFinite, missing + other.missing};
  }
};

/// For samples of 32 and 64 bits.
template <class T>
struct SurveyBrick {
  Samples<const T> samples;
  glm::ivec3 dims;
  ValueRange* ranges;
  SampleTotals* totals;

  ISOSCOPE_HD void operator()(glm::ivec3 brick) const {
    const glm::ivec3 first = brick * brickSize();
    const glm::ivec3 left = dims - first;
    SampleTotals total;
    for (int z = 0; z < std::min(left.z, int{kBrickSide}); ++z) {
      for (int y = 0; y < std::min(left.y, int{kBrickSide}); ++y) {
        total = total + totalOfRow(&samples[first + glm::ivec3{0, y, z}],
                                   std::min(left.x, int{kBrickWidth}));
      }
    }
    const std::int64_t index = flatIndex(brick, bricksCovering(dims));
    totals[index] = total;
    // A brick with a sample that is not finite is never skipped, so extraction always meets it.
    constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
    ranges[index] = total.nonFinite > 0
                        ? ValueRange{kUnknown, kUnknown}
                        : ValueRange{floatAtMost(total.min), -floatAtMost(-total.max)};
  }

 private:
  ISOSCOPE_HD static SampleTotals totalOfRow(const T* row, int length) {
    double sum = 0;
    T min = std::numeric_limits<T>::max();
    T max = std::numeric_limits<T>::lowest();
    SampleTotals total;
    for (int x = 0; x < length; ++x) {
      const T sample = row[x];
      if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(sample)) {
          ++total.nonFinite;
          total.missing += isMissing(sample) ? 1 : 0;
          continue;
        }
      }
      min = sample < min ? sample : min;
      max = sample > max ? sample : max;
      sum += sample;
    }
    return {static_cast<double>(min), static_cast<double>(max), sum, total.nonFinite,
            total.missing};
  }

  ISOSCOPE_HD static float floatAtMost(double value) {
    const auto nearest = static_cast<float>(value);
    return nearest > value ? nextafterf(nearest, -std::numeric_limits<float>::infinity()) : nearest;
  }
};

/// For integers of 8 and 16 bits, whose totals follow from the counts of their values.
template <class T>
struct RangeOfBrick {
  Samples<const T> samples;
  glm::ivec3 dims;
  ValueRange* ranges;

  ISOSCOPE_HD void operator()(glm::ivec3 brick) const {
    const glm::ivec3 first = brick * brickSize();
    const glm::ivec3 left = dims - first;
    // A constant width lets the compiler keep all columns in vector registers.
    ranges[flatIndex(brick, bricksCovering(dims))] =
        left.x >= kBrickWidth ? rangeOf(first, left, kBrickWidth) : rangeOf(first, left, left.x);
  }

 private:
  ISOSCOPE_HD ValueRange rangeOf(glm::ivec3 first, glm::ivec3 left, int width) const {
    T lows[kBrickWidth];
    T highs[kBrickWidth];
    for (int x = 0; x < kBrickWidth; ++x) lows[x] = highs[x] = samples[first];
    for (int z = 0; z < std::min(left.z, int{kBrickSide}); ++z) {
      for (int y = 0; y < std::min(left.y, int{kBrickSide}); ++y) {
        const T* row = &samples[first + glm::ivec3{0, y, z}];
        for (int x = 0; x < width; ++x) {
          lows[x] = row[x] < lows[x] ? row[x] : lows[x];
          highs[x] = row[x] > highs[x] ? row[x] : highs[x];
        }
      }
    }
    T low = lows[0];
    T high = highs[0];
    for (int x = 0; x < kBrickWidth; ++x) {
      low = lows[x] < low ? lows[x] : low;
      high = highs[x] > high ? highs[x] : high;
    }
    return {static_cast<float>(low), static_cast<float>(high)};
  }
};

}  // namespace isoscope
