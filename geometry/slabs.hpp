#pragma once

#include <algorithm>

#include "core/progress.hpp"
#include "geometry/executor.hpp"

namespace isoscope {

/// Calls `work(first z, depth)` for slabs of `slices`, which hold `samples` together, with progress
/// in between. A slab is large enough to keep a GPU busy, and small enough to cancel a CPU soon.
template <class Work>
void inSlabs(int slices, std::int64_t samples, Progress& progress, Work work) {
  const auto slabs = static_cast<int>(std::clamp<std::int64_t>(samples >> 24, 1, 32));
  const int depth = divideRoundingUp(slices, slabs);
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

/// An executor's forEach, with progress. Its work is complete on return.
template <Executor E, class Function>
void forEachInSlabs(E& executor, const char* name, glm::ivec3 dims, std::int64_t samples,
                    Progress& progress, Function function) {
  inSlabs(dims.z, samples, progress, [&](int first, int depth) {
    executor.forEach(name, {dims.x, dims.y, depth}, FromSlice<Function>{function, first});
    executor.finish();
  });
}

}  // namespace isoscope
