#include "geometry/level.hpp"

#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>

namespace isoscope {
namespace {

// Numbers all values of T in order, the infinities included.
template <class T>
struct Ranks {
  using Bits = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;

  static constexpr std::int64_t last() {
    if constexpr (std::is_integral_v<T>) {
      return std::numeric_limits<T>::max();
    } else {
      return std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
    }
  }

  static constexpr std::int64_t first() {
    return std::is_integral_v<T> ? static_cast<std::int64_t>(std::numeric_limits<T>::min())
                                 : -last();
  }

  static double valueAt(std::int64_t rank) {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<double>(rank);
    } else {
      const auto magnitude = std::bit_cast<T>(static_cast<Bits>(rank < 0 ? -rank : rank));
      return rank < 0 ? -magnitude : magnitude;
    }
  }
};

// Dividing by the slope would round, and put a sample that equals the level on the wrong side.
// Bisection on the comparison itself is exact.
template <class T>
StoredLevel findThreshold(double level, ValueScale scale) {
  const auto isHigh = [&](std::int64_t rank) {
    return scale.toReal(Ranks<T>::valueAt(rank)) >= level;
  };
  std::int64_t below = Ranks<T>::first();
  std::int64_t above = Ranks<T>::last();
  const bool lastIsHigh = isHigh(above);
  if (isHigh(below) == lastIsHigh) above = below;
  while (below + 1 < above) {
    const std::int64_t middle = std::midpoint(below, above);
    (isHigh(middle) == lastIsHigh ? above : below) = middle;
  }
  return {.threshold = Ranks<T>::valueAt(above), .inverted = !lastIsHigh};
}

}  // namespace

StoredLevel toStored(Level level, SampleType type, ValueScale scale) {
  StoredLevel stored =
      visitSampleType(type, [&]<class T>(T) { return findThreshold<T>(level.value, scale); });
  stored.value = scale.toStored(level.value);
  stored.insideIsHigh = level.inside == Inside::Above;
  stored.risesInward = stored.insideIsHigh == (scale.slope > 0);
  return stored;
}

}  // namespace isoscope
