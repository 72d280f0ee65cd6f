#pragma once

#include <algorithm>

#include "core/progress.hpp"
#include "geometry/executor.hpp"

namespace isoscope {

/// How many of `slices`, which hold `samples` together, make a slab: enough to keep a GPU busy, and
/// few enough to cancel a CPU soon.
inline int slabDepth(int slices, std::int64_t samples) {
  return divideRoundingUp(slices, static_cast<int>(std::clamp<std::int64_t>(samples >> 24, 1, 32)));
}

/// Calls `work(first z, depth)` for each slab, with progress in between.
template <class Work>
void inSlabs(int slices, std::int64_t samples, Progress& progress, Work work) {
  const int depth = slabDepth(slices, samples);
  for (int first = 0; first < slices; first += depth) {
    progress.advance(static_cast<double>(first) / slices);
    work(first, std::min(depth, slices - first));
  }
}

/// A function of points, for a slab that starts at `first`.
template <class Function>
struct FromSlice {
  Function function;
  int first;

  ISOSCOPE_HD auto operator()(glm::ivec3 point) const {
    return function({point.x, point.y, point.z + first});
  }
};

}  // namespace isoscope
