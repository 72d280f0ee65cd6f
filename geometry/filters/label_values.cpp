#include "geometry/filters/label_values.hpp"

#include <cmath>
#include <limits>

namespace isoscope::filters {

std::optional<double> storedValueOf(std::int64_t label, const VolumeInfo& info) {
  const auto real = static_cast<double>(label);
  const double exact = info.scale.toStored(real);
  const double nearest = isInteger(info.type) ? std::round(exact) : exact;
  return visitSampleType(info.type, [&]<class T>(T) -> std::optional<double> {
    using Limits = std::numeric_limits<T>;
    if (nearest < Limits::lowest() || nearest > Limits::max()) return std::nullopt;
    const auto stored = static_cast<double>(static_cast<T>(nearest));
    if (info.scale.toReal(stored) != real) return std::nullopt;
    return stored;
  });
}

std::optional<std::int64_t> labelOf(double stored, const VolumeInfo& info) {
  constexpr double kLargestExact = 0x1p53;
  const double real = info.scale.toReal(stored);
  if (std::fabs(real) > kLargestExact || real != std::round(real)) return std::nullopt;
  const auto label = static_cast<std::int64_t>(real);
  if (storedValueOf(label, info) != stored) return std::nullopt;
  return label;
}

}  // namespace isoscope::filters
