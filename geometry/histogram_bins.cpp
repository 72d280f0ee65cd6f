#include "geometry/histogram_bins.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

namespace isoscope {
namespace {

// At each end, this share of the samples may be outliers.
constexpr double kOutlierShare = 1e-4;
// With all the rest in this many bins or fewer, a histogram shows nothing.
constexpr std::size_t kSqueezedBins = 8;
// Each pass narrows by 128 or more, and reads the whole volume.
constexpr int kMaxNarrowings = 16;
// A fill value lies at least this share of the range away from the data, and the data has more than
// a label map's few values.
constexpr double kLeastFillGap = 0.1;
constexpr std::ptrdiff_t kMostLabels = 16;

std::ptrdiff_t occupiedBins(const Histogram& histogram) {
  return std::ssize(histogram.counts) - std::ranges::count(histogram.counts, 0U);
}

// How many bins from `bin` on hold no more than `allowed` samples together. Not all of them do.
template <class Iterator>
std::size_t binsHolding(Iterator bin, std::uint64_t allowed) {
  std::size_t bins = 0;
  for (std::uint64_t seen = *bin; seen <= allowed; seen += *++bin) ++bins;
  return bins;
}

// All in stored values.
struct Binning {
  bool integers;
  const BinCounter& counter;

  Histogram between(double low, double high) const {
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
    return {low, high, counter({low, high, count, count / (high / 2 - low / 2)})};
  }

  // Narrows the range until the samples spread out. If they never do, they are a flat background,
  // and the outliers are what there is to see.
  std::optional<Histogram> spreadOut(Histogram histogram) const {
    for (int pass = 0; pass < kMaxNarrowings; ++pass) {
      const auto& counts = histogram.counts;
      const std::uint64_t total = std::reduce(counts.begin(), counts.end());
      if (total == 0 || counts.size() == 1) break;
      if (integers && histogram.high - histogram.low <= kMaxHistogramBins) {
        return occupiedBins(histogram) > 1 ? std::optional{histogram} : std::nullopt;
      }
      const auto allowed = static_cast<std::uint64_t>(static_cast<double>(total) * kOutlierShare);
      const std::size_t first = binsHolding(counts.begin(), allowed);
      const std::size_t end = counts.size() - binsHolding(counts.rbegin(), allowed);
      if (end - first > kSqueezedBins) return histogram;
      histogram = between(histogram.valueAt(static_cast<double>(first)),
                          histogram.valueAt(static_cast<double>(end)));
    }
    return std::nullopt;
  }

  // If the end bin holds only `value`, with a wide gap after it: the bins up to the gap's end.
  template <class Iterator>
  double binsOfFill(const Iterator& bin, double bins, double value) const {
    const auto skipped = static_cast<double>(binsHolding(bin, *bin));
    const bool isFill = skipped > kLeastFillGap * bins && counter({value, value, 1, 0})[0] == *bin;
    return isFill ? skipped : 0;
  }

  // Without values that stand for "no data", such as the -3024 around a CT's circle, or -9999.
  // A real zero is a background, whose border is worth seeing.
  std::optional<Histogram> withoutFill(const Histogram& whole, double min, double max,
                                       ValueScale scale) const {
    if (occupiedBins(whole) < 2) return std::nullopt;
    const auto bins = static_cast<double>(whole.counts.size());
    const double first = scale.toReal(min) == 0 ? 0 : binsOfFill(whole.counts.begin(), bins, min);
    const double end =
        bins - (scale.toReal(max) == 0 ? 0 : binsOfFill(whole.counts.rbegin(), bins, max));
    if (first >= end || end - first == bins) return std::nullopt;
    auto rest = spreadOut(between(whole.valueAt(first), whole.valueAt(end)));
    return rest && occupiedBins(*rest) > kMostLabels ? rest : std::nullopt;
  }
};

}  // namespace

Histogram histogramOf(double min, double max, bool integers, ValueScale scale,
                      const BinCounter& count) {
  const Binning binning{integers, count};
  const Histogram whole = binning.between(min, max);
  const auto withoutFill = binning.withoutFill(whole, min, max, scale);
  Histogram shown = withoutFill ? *withoutFill : binning.spreadOut(whole).value_or(whole);
  shown.low = scale.toReal(shown.low);
  shown.high = scale.toReal(shown.high);
  if (scale.slope < 0) {
    std::swap(shown.low, shown.high);
    std::ranges::reverse(shown.counts);
  }
  return shown;
}

}  // namespace isoscope
