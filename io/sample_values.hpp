#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

// Stored values that no kernel takes, as samples.
namespace isoscope::io {

inline float widenHalf(std::uint16_t half) {
  // With its fields moved to a float's, a half is too small by the difference of the two biases.
  // Subnormal halves are scaled as integers, since arithmetic on subnormal floats is slow.
  const std::uint32_t magnitude = half & 0x7FFFU;
  const std::uint32_t bias = magnitude >= 0x7C00 ? 255 - 31 : 127 - 15;
  const std::uint32_t normal = (magnitude << 13) + (bias << 23);
  const auto subnormal = std::bit_cast<std::uint32_t>(static_cast<float>(half & 0x3FF) * 0x1p-24F);
  const std::uint32_t isSubnormal = magnitude < 0x400 ? ~0U : 0U;
  return std::bit_cast<float>((subnormal & isSubnormal) | (normal & ~isSubnormal) |
                              (half & 0x8000U) << 16);
}

// The weights are those of Rec. 709, arranged so that grey keeps its value exactly.
template <class T>
T luminanceOf(T red, T green, T blue) {
  const auto base = static_cast<double>(green);
  const double value = base + 0.2126 * (static_cast<double>(red) - base) +
                       0.0722 * (static_cast<double>(blue) - base);
  if constexpr (std::is_integral_v<T>) {
    constexpr T kTop = std::numeric_limits<T>::max();
    return value >= static_cast<double>(kTop) ? kTop : static_cast<T>(std::rint(value));
  } else {
    return static_cast<T>(value);
  }
}

}  // namespace isoscope::io
