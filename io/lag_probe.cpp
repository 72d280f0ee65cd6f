#include "io/lag_probe.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isoscope::io {

LagProbe::LagProbe(const RawFile& file, const std::vector<RawExcerpt>& excerpts,
                   RawEncoding encoding, const Progress& progress)
    : file_(file), encoding_(encoding), progress_(progress) {
  constexpr std::size_t kMostAnchors = 32;
  const std::size_t length =
      std::min<std::size_t>(1024, file.size() / bytesPerSample(encoding.type) / 8);
  std::vector<Anchor> all;
  for (const RawExcerpt& excerpt : excerpts) {
    Anchor anchor{excerpt.place, read(excerpt.place, length)};
    if (anchor.values.empty()) continue;
    std::vector<float> sorted = anchor.values;
    const auto middle = sorted.begin() + std::ssize(sorted) / 2;
    std::ranges::nth_element(sorted, middle);
    anchor.median = *middle;
    anchor.spread = anchor.spreadOf(anchor.values);
    if (anchor.spread > 0) all.push_back(std::move(anchor));
  }
  // From all over the busier half: the very busiest may all lie on one slanting edge.
  std::ranges::stable_sort(all, std::greater{}, &Anchor::spread);
  const std::size_t count = std::min(all.size(), kMostAnchors);
  const std::size_t among = std::max(count, all.size() / 2);
  for (std::size_t index = 0; index < count; ++index) {
    anchors_.push_back(std::move(all[index * among / count]));
  }
}

std::vector<double> LagProbe::costs(const std::vector<std::int64_t>& lags,
                                    std::int64_t unit) const {
  const auto halfOf = [unit](std::int64_t lag) { return lag / unit / 2 * unit; };
  std::map<std::int64_t, double> sums;
  for (const std::int64_t lag : lags) sums[lag] = sums[halfOf(lag)] = 0;
  if (sums.empty()) return {};
  for (const Anchor& anchor : anchors_) addDifferences(anchor, sums);

  // For samples that repeat exactly.
  const double floor = 0.005 * static_cast<double>(anchors_.size() + 1);
  std::vector<double> found(lags.size());
  std::ranges::transform(lags, found.begin(), [&](std::int64_t lag) {
    return std::log((sums[lag] + floor) / (sums[halfOf(lag)] + floor));
  });
  return found;
}

double LagProbe::Anchor::spreadOf(std::span<const float> some) const {
  return std::transform_reduce(some.begin(), some.end(), 0.0F, std::plus{},
                               [this](float value) { return std::abs(value - median); });
}

double LagProbe::Anchor::differenceFrom(std::span<const float> others) const {
  others = others.first(std::min(others.size(), values.size()));
  const double sum =
      std::transform_reduce(others.begin(), others.end(), values.begin(), 0.0F, std::plus{},
                            [](float a, float b) { return std::abs(a - b); });
  return sum / (spread + spreadOf(others));
}

std::vector<float> LagProbe::read(std::uint64_t place, std::size_t count) const {
  progress_.throwIfCancelled();
  auto values = file_.samples(place, count, encoding_.type, encoding_.byteOrder);
  // Missing samples and fill values would drown the rest.
  std::ranges::replace_if(values, [](float value) { return !(std::abs(value) < 1e30F); }, 0.0F);
  return values;
}

// It looks toward the further end of the file, and leaves out an anchor that has no room there.
void LagProbe::addDifferences(const Anchor& anchor, std::map<std::int64_t, double>& sums) const {
  constexpr std::int64_t kLongestSingleRead = 1 << 15;
  const auto size = static_cast<std::int64_t>(bytesPerSample(encoding_.type));
  const auto place = static_cast<std::int64_t>(anchor.place);
  const std::int64_t length = std::ssize(anchor.values);
  const std::int64_t ahead = (static_cast<std::int64_t>(file_.size()) - place) / size - length;
  const std::int64_t reach = sums.rbegin()->first;
  const std::int64_t step = ahead >= place / size ? 1 : -1;
  if (reach > std::max(ahead, place / size)) return;
  if (reach > kLongestSingleRead) {
    for (auto& [lag, sum] : sums) {
      sum += anchor.differenceFrom(read(place + step * lag * size, length));
    }
    return;
  }
  const std::int64_t before = step < 0 ? reach : 0;
  const std::vector<float> around = read(place - before * size, reach + length);
  if (std::ssize(around) < reach + length) return;
  for (auto& [lag, sum] : sums) {
    sum += anchor.differenceFrom(std::span{around}.subspan(before + step * lag));
  }
}

}  // namespace isoscope::io
