#include "app/viewer/level_sweep.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace isoscope {
namespace {

constexpr double kSecondsOneWay = 5;
// Beyond these shares of the samples at either end, a surface is a few specks.
constexpr double kLeftOut = 0.01;

// From the bins' one end, how many hold no more than the share that is left out. The fullest bin is
// the background, which would outweigh the object, so it does not count.
template <class Iterator>
double binsLeftOut(const Iterator& first, const Iterator& last) {
  const Iterator fullest = std::max_element(first, last);
  const auto allowed = static_cast<double>(std::reduce(first, last) - *fullest) * kLeftOut;
  double seen = 0;
  const Iterator end = std::find_if(first, last, [&](std::uint64_t count) {
    seen += static_cast<double>(count);
    return seen > allowed;
  });
  return static_cast<double>(end - first);
}

}  // namespace

double LevelSweep::advance(double level, const Histogram& histogram, double seconds) {
  const auto& counts = histogram.counts;
  if (counts.size() < 2) return level;
  const auto bins = static_cast<double>(counts.size());
  double low = histogram.valueAt(binsLeftOut(counts.begin(), counts.end()) + 0.75);
  double high = histogram.valueAt(bins - binsLeftOut(counts.rbegin(), counts.rend()) - 0.75);
  if (low >= high) {
    low = histogram.low;
    high = histogram.high;
  }

  using std::numbers::pi;
  const double share = std::clamp((level - low) / (high - low), 0.0, 1.0);
  const double angle = std::acos(1 - 2 * share) + (rising_ ? pi : -pi) * seconds / kSecondsOneWay;
  if (angle < 0 || angle > pi) rising_ = !rising_;
  return std::lerp(low, high, (1 - std::cos(angle)) / 2);
}

}  // namespace isoscope
