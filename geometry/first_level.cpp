#include "geometry/first_level.hpp"

#include <algorithm>
#include <numeric>

namespace isoscope {
namespace {

using Counts = std::vector<std::uint64_t>;

// The place between bins that gives the largest variance between the two classes.
double otsuSplit(const Counts& counts) {
  double total = 0;
  double totalMoment = 0;
  for (std::size_t bin = 0; bin < counts.size(); ++bin) {
    total += static_cast<double>(counts[bin]);
    totalMoment += static_cast<double>(counts[bin]) * static_cast<double>(bin);
  }
  double below = 0;
  double moment = 0;
  double best = 0;
  std::size_t firstBest = 0;
  std::size_t lastBest = counts.size();
  for (std::size_t split = 1; split < counts.size(); ++split) {
    below += static_cast<double>(counts[split - 1]);
    moment += static_cast<double>(counts[split - 1]) * static_cast<double>(split - 1);
    if (below == 0 || below == total) continue;
    const double gap = (totalMoment - moment) / (total - below) - moment / below;
    const double variance = below * (total - below) * gap * gap;
    if (variance > best) firstBest = split;
    if (variance >= best) lastBest = split;
    best = std::max(best, variance);
  }
  // Empty bins tie. Their middle puts the surface of a mask half-way between its samples.
  return static_cast<double>(firstBest + lastBest) / 2;
}

// The lowest place between bins with at most `share` of the samples above it, but at least one.
double splitBelowTop(const Counts& counts, double share) {
  const double allowed = share * static_cast<double>(std::reduce(counts.begin(), counts.end()));
  std::size_t split = counts.size();
  std::uint64_t above = 0;
  while (split > 1 && (above == 0 || static_cast<double>(above + counts[split - 1]) <= allowed)) {
    above += counts[--split];
  }
  return static_cast<double>(split);
}

// Whether values of both signs are spread about evenly, with no background: a signed distance, say.
bool isImplicitFunction(const Histogram& histogram) {
  const Counts& counts = histogram.counts;
  const bool hasBackground =
      std::ranges::max(counts) * counts.size() > 6 * std::reduce(counts.begin(), counts.end());
  return !hasBackground && histogram.valueAt(splitBelowTop(counts, 0.999)) < 0 &&
         histogram.valueAt(splitBelowTop(counts, 0.001) - 1) > 0;
}

}  // namespace

// By the histogram, not the range, which fill values distort.
bool isCentredOnZero(const Statistics& statistics) {
  const Histogram& histogram = statistics.histogram;
  if (statistics.min >= 0 || histogram.low >= 0 || histogram.high <= 0) return false;
  const auto peak = std::ranges::max_element(histogram.counts) - histogram.counts.begin();
  const double background = histogram.valueAt(static_cast<double>(peak) + 0.5);
  const double median = histogram.valueAt(splitBelowTop(histogram.counts, 0.5) - 0.5);
  // Interpolation leaves a few small negative values in data that has only one sign.
  const double lesserSide = std::min(-histogram.low, histogram.high);
  const double greaterSide = std::max(-histogram.low, histogram.high);
  return lesserSide > 0.1 * greaterSide && std::abs(background) < 0.1 * lesserSide &&
         std::abs(median) < 0.1 * lesserSide;
}

double firstLevel(const Statistics& statistics) {
  const Histogram& histogram = statistics.histogram;
  if (statistics.min == statistics.max) return statistics.min;
  if (!isCentredOnZero(statistics)) {
    return isImplicitFunction(histogram) ? 0 : histogram.valueAt(otsuSplit(histogram.counts));
  }
  const double level = histogram.valueAt(splitBelowTop(histogram.counts, 0.01));
  // With less than a hundredth above the background, that level is the background itself.
  return std::max(level, 0.05 * std::min(statistics.max, histogram.high));
}

Inside usualInside(double level, const Statistics& statistics) {
  return level < 0 && isCentredOnZero(statistics) ? Inside::Below : Inside::Above;
}

}  // namespace isoscope
