#pragma once

#include <algorithm>
#include <glm/geometric.hpp>
#include <random>

#include "core/volume.hpp"

namespace isoscope::test {

/// A volume whose sample at each point is `function(point)`.
template <class T = float, class Function>
Volume volumeOf(glm::ivec3 dims, Function function) {
  Volume volume = Volume::allocate({.grid = {.dims = dims}, .type = sampleTypeOf<T>()});
  T* sample = volume.samples<T>().data();
  for (int z = 0; z < dims.z; ++z) {
    for (int y = 0; y < dims.y; ++y) {
      for (int x = 0; x < dims.x; ++x) *sample++ = static_cast<T>(function(glm::ivec3{x, y, z}));
    }
  }
  return volume;
}

/// The distance inside a sphere: positive within it.
inline Volume ball(glm::ivec3 dims, glm::dvec3 centre, double radius) {
  return volumeOf(dims,
                  [=](glm::ivec3 at) { return radius - glm::distance(glm::dvec3{at}, centre); });
}

/// At level 0: a ball of radius 12 whose lowest 4 the floor cuts off, a cavity of radius 4 in it,
/// and a speck of radius 2 beside it.
inline Volume hollowBallAndDust() {
  return volumeOf({40, 30, 24}, [](glm::ivec3 at) {
    const double radius = glm::distance(glm::dvec3{at}, {14.3, 14.6, 8});
    return std::max(std::min(12 - radius, radius - 4),
                    2 - glm::distance(glm::dvec3{at}, {34, 9, 9.4}));
  });
}
inline constexpr double kCutBallVolume = 7238.2 - 536.2;

/// Whole numbers from `low` to `high`.
template <class T = float>
Volume noise(glm::ivec3 dims, unsigned seed, int low, int high) {
  std::mt19937 random{seed};
  return volumeOf<T>(
      dims, [&](glm::ivec3 /*at*/) { return low + static_cast<int>(random() % (high - low + 1)); });
}

inline bool isOnWall(glm::ivec3 at, glm::ivec3 dims) {
  return countOf(at) == 0 || countOf(dims - 1 - at) == 0;
}

inline Volume copyOf(const Volume& volume) {
  Volume copy = Volume::allocate(volume.info);
  std::ranges::copy(volume.bytes, copy.bytes.begin());
  return copy;
}

}  // namespace isoscope::test
