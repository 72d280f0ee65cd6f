#pragma once

#include <cstdint>

// What the lanes of a warp do together. Every lane has to make each call.
namespace isoscope {

inline constexpr int kLanes = 32;
inline constexpr unsigned kAllLanes = ~0U;

__device__ inline int laneIndex() { return threadIdx.x % kLanes; }
__device__ inline int warpInBlock() { return threadIdx.x / kLanes; }
__device__ inline unsigned warpInGrid() {
  return blockIdx.x * (blockDim.x / kLanes) + warpInBlock();
}
__device__ inline unsigned warpsInGrid() { return gridDim.x * (blockDim.x / kLanes); }

struct WarpSum {
  int before;  ///< Over the lower lanes.
  int total;
};

__device__ inline WarpSum sumOverWarp(int value) {
  int sum = value;
#pragma unroll
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const int lower = __shfl_up_sync(kAllLanes, sum, distance);
    if (laneIndex() >= distance) sum += lower;
  }
  return {sum - value, __shfl_sync(kAllLanes, sum, kLanes - 1)};
}

/// Turns bits into work items, so that the lanes can share them out evenly. The set bits of `mask`
/// become `tag | bit`, from list[first] on. Places outside the list are skipped: a brick with more
/// items than that is done in batches, with `first` lowered each time.
template <int Capacity>
__device__ void listBits(std::uint32_t mask, int tag, int first, std::uint16_t (&list)[Capacity]) {
  // From the top, as finding the highest bit is one instruction and the lowest is two.
  for (int place = first + __popc(mask) - 1; mask != 0; --place) {
    const int bit = 31 - __clz(mask);
    mask ^= 1U << bit;
    if (static_cast<unsigned>(place) < Capacity) list[place] = tag | bit;
  }
}

}  // namespace isoscope
