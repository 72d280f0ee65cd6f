#pragma once

#include <functional>

#include "core/volume.hpp"
#include "geometry/statistics.hpp"

namespace isoscope {

inline constexpr int kMaxHistogramBins = 1024;

/// Equal bins over stored values, both ends included.
struct HistogramBins {
  double low;
  double high;
  int count;
  /// Bins per two units: halved values have a difference that cannot overflow.
  double density;

  /// -1 for a value outside, or NaN.
  ISOSCOPE_HD int binOf(double value) const {
    const bool within = value >= low && value <= high;
    if (!within) return -1;
    const double place = (value / 2 - low / 2) * density;
    return place < count ? static_cast<int>(place) : count - 1;
  }
};

using BinCounter = std::function<std::vector<std::uint64_t>(const HistogramBins&)>;

/// Chooses bins for stored values from `min` to `max`, and has `count` fill them: again, more
/// narrowly, to leave out fill values and rare outliers. Bins of integers hold equally many each.
Histogram histogramOf(double min, double max, bool integers, ValueScale scale,
                      const BinCounter& count);

}  // namespace isoscope
