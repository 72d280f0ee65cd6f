#include "geometry/filters/blur.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace isoscope::filters {

std::array<float, kMaxRadius + 1> gaussianWeights(double sigma) {
  if (std::isnan(sigma) || sigma < 0) {
    throw UsageError(
        fmt::format("cannot blur by {} samples: give a sigma from 0 to {}", sigma, kMaxBlurSigma));
  }
  if (sigma > kMaxBlurSigma) {
    throw LimitError(fmt::format("a blur of {} samples is too wide: give a sigma of at most {}",
                                 sigma, kMaxBlurSigma));
  }
  const int radius = blurRadius(sigma);
  const auto bell = [sigma](int distance) {
    return distance == 0 ? 1 : std::exp(-0.5 * distance * distance / (sigma * sigma));
  };
  double sum = 0;
  for (int distance = -radius; distance <= radius; ++distance) sum += bell(distance);
  std::array<float, kMaxRadius + 1> weights{};
  for (int distance = 0; distance <= radius; ++distance) {
    weights[distance] = static_cast<float>(bell(distance) / sum);
  }
  return weights;
}

}  // namespace isoscope::filters
