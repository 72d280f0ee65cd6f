#include "geometry/histogram_bins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isoscope {
namespace {

// At each end, this share of the samples may be outliers.
constexpr double kOutlierShare = 1e-4;
// With all the rest in this many bins or fewer, a histogram shows nothing.
constexpr std::size_t kSqueezedBins = 8;
// Each pass narrows by 128 or more, and reads the whole volume.
constexpr int kMaxNarrowings = 16;

HistogramBins binsBetween(double low, double high, bool integers) {
  int count = kMaxHistogramBins;
  if (integers) {
    const double values = std::floor(high) - std::ceil(low) + 1;
    const double width = std::ceil(values / count);
    count = static_cast<int>(std::ceil(values / width));
    low = std::ceil(low) - 0.5;
    high = low + count * width;
  } else if (low == high) {
    count = 1;
    const double halfWidth = std::max(0.5, std::abs(low) / 1024);
    low -= halfWidth;
    high += halfWidth;
  }
  return {low, high, count, count / (high / 2 - low / 2)};
}

// How many bins from `bin` on hold no more than `allowed` samples together.
template <class Iterator>
std::size_t binsOfOutliers(Iterator bin, std::uint64_t allowed) {
  std::size_t bins = 0;
  for (std::uint64_t seen = *bin; seen <= allowed; seen += *++bin) ++bins;
  return bins;
}

}  // namespace

Histogram histogramOf(double min, double max, bool integers, ValueScale scale,
                      const BinCounter& count) {
  const auto countBetween = [&](double low, double high) {
    const HistogramBins bins = binsBetween(low, high, integers);
    return Histogram{bins.low, bins.high, count(bins)};
  };
  Histogram shown = countBetween(min, max);
  Histogram latest = shown;
  for (int pass = 0; pass < kMaxNarrowings && latest.counts.size() > kMaxHistogramBins / 2;
       ++pass) {
    const auto& counts = latest.counts;
    const std::uint64_t total = std::reduce(counts.begin(), counts.end());
    if (total == 0) break;
    const auto allowed = static_cast<std::uint64_t>(static_cast<double>(total) * kOutlierShare);
    const std::size_t first = binsOfOutliers(counts.begin(), allowed);
    const std::size_t end = counts.size() - binsOfOutliers(counts.rbegin(), allowed);
    if (end - first > kSqueezedBins) {
      shown = latest;
      break;
    }
    // If narrowing never spreads the samples out, they are a flat background, and the outliers are
    // what there is to see.
    latest = countBetween(latest.valueAt(static_cast<double>(first)),
                          latest.valueAt(static_cast<double>(end)));
    const auto occupied = std::ranges::count_if(latest.counts, [](auto n) { return n > 0; });
    if (integers && occupied > 1) shown = latest;
  }
  shown.low = scale.toReal(shown.low);
  shown.high = scale.toReal(shown.high);
  if (scale.slope < 0) {
    std::swap(shown.low, shown.high);
    std::ranges::reverse(shown.counts);
  }
  return shown;
}

}  // namespace isoscope
