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

__device__ inline unsigned unionOverWarp(unsigned bits) {
#if __CUDA_ARCH__ >= 800
  return __reduce_or_sync(kAllLanes, bits);
#else
  for (int distance = 1; distance < kLanes; distance *= 2)
    bits |= __shfl_xor_sync(kAllLanes, bits, distance);
  return bits;
#endif
}

/// The lanes whose work items share a list at one time. A warp with more items than the list holds
/// goes through several batches, each of as many whole lanes as fit.
struct Batch {
  /// Of the warp's items, in the order of the lanes.
  int first = 0;
  int end = 0;
  bool hasLane = false;

  /// `laneEnd` counts the items up to and with this lane's, of which no lane has over `capacity`.
  __device__ void advance(int laneEnd, int capacity) {
    first = end;
    const bool fits = laneEnd <= first + capacity;
    end = __shfl_sync(kAllLanes, laneEnd, __popc(__ballot_sync(kAllLanes, fits)) - 1);
    hasLane = fits && laneEnd > first;
  }
  __device__ int size() const { return end - first; }
};

/// Turns bits into work items, so that the lanes can share them out evenly. The set bits of `mask`
/// become `tag + bit`, in the places before `end`.
__device__ inline void listBits(std::uint32_t mask, unsigned tag, std::uint16_t* end) {
  // From the top, as finding the highest bit is one instruction and the lowest is two.
  while (mask != 0) {
    const int bit = 31 - __clz(mask);
    mask ^= 1U << bit;
    *--end = tag + bit;
  }
}

}  // namespace isoscope
