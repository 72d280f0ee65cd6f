#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/progress.hpp"
#include "geometry/bricks.hpp"
#include "geometry/executor.hpp"
#include "geometry/histogram_bins.hpp"
#include "geometry/slabs.hpp"
#include "geometry/statistics.hpp"

// What is learnt from reading a volume once, whatever the level: brick ranges and statistics.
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
    // Narrow integers add up in int, which vectorises.
    std::conditional_t<sizeof(T) <= 2, int, double> sum = 0;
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
    return {static_cast<double>(min), static_cast<double>(max), static_cast<double>(sum),
            total.nonFinite, total.missing};
  }

  ISOSCOPE_HD static float floatAtMost(double value) {
    const auto nearest = static_cast<float>(value);
    return nearest > value ? nextafterf(nearest, -std::numeric_limits<float>::infinity()) : nearest;
  }
};

template <class T>
struct ElementAt {
  const T* elements;

  ISOSCOPE_HD T operator()(std::int64_t index) const { return elements[index]; }
};

template <class T>
struct BinOfSample {
  Samples<const T> samples;
  HistogramBins bins;

  ISOSCOPE_HD int operator()(glm::ivec3 point) const {
    return bins.binOf(static_cast<double>(samples[point]));
  }
};

/// Fills `ranges`, one for each of the volume's bricks.
template <Executor E>
Statistics survey(E& executor, const SampleArray& array, ValueScale scale, ValueRange* ranges,
                  Progress& progress) {
  progress.begin("Measuring");
  const glm::ivec3 bricks = bricksCovering(array.dims);
  typename E::template Buffer<SampleTotals> totals;
  totals.reset(countOf(bricks), "the volume's statistics");
  visitSampleType(array.type, [&]<class T>(T) {
    forEachInSlabs(executor, "survey bricks", bricks, countOf(array.dims), progress,
                   SurveyBrick<T>{array.as<const T>(), array.dims, ranges, totals.data()});
  });
  const auto total = executor.template reduce<SampleTotals>("sum bricks", countOf(bricks),
                                                            ElementAt<SampleTotals>{totals.data()});

  Statistics statistics{.finite = countOf(array.dims) - total.nonFinite,
                        .nonFinite = total.nonFinite,
                        .missing = total.missing};
  if (statistics.finite == 0) return statistics;
  statistics.min = std::min(scale.toReal(total.min), scale.toReal(total.max));
  statistics.max = std::max(scale.toReal(total.min), scale.toReal(total.max));
  statistics.mean = scale.toReal(total.sum / static_cast<double>(statistics.finite));
  const auto count = [&](const HistogramBins& bins) {
    progress.begin("Counting values");
    std::vector<std::uint64_t> counts(bins.count);
    inSlabs(array.dims.z, countOf(array.dims), progress, [&](int first, int depth) {
      const auto part = visitSampleType(array.type, [&]<class T>(T) {
        return executor.histogram("histogram", {array.dims.x, array.dims.y, depth}, bins.count,
                                  FromSlice<BinOfSample<T>>{{array.as<const T>(), bins}, first});
      });
      std::ranges::transform(counts, part, counts.begin(), std::plus<>{});
    });
    return counts;
  };
  statistics.histogram = histogramOf(total.min, total.max, isInteger(array.type), scale, count);
  return statistics;
}

}  // namespace isoscope
