#pragma once

#include "gpu/brick_kernels.hpp"
#include "gpu/warp.cuh"

namespace isoscope {

inline constexpr int kListThreads = 256;

__device__ inline Brick brickNumbered(std::uint32_t index, glm::ivec3 bricks) {
  const std::uint32_t row = index / bricks.x;
  return {{index % bricks.x, row % bricks.y, row / bricks.y}, index};
}

/// Appends the bricks that are `wanted`, with one global atomic a block. All threads have to call.
__device__ inline void appendBrick(bool wanted, Brick brick, Brick* list, std::uint32_t* length) {
  __shared__ std::uint32_t warpCounts[kListThreads / kLanes];
  __shared__ std::uint32_t blockFirst;
  const unsigned lanes = __ballot_sync(kAllLanes, wanted);
  if (laneIndex() == 0) warpCounts[warpInBlock()] = __popc(lanes);
  const int blockCount = __syncthreads_count(wanted);
  if (blockCount == 0) return;
  if (threadIdx.x == 0) blockFirst = atomicAdd(length, blockCount);
  __syncthreads();
  if (!wanted) return;
  std::uint32_t place = blockFirst + __popc(lanes & lowBits<unsigned>(laneIndex()));
  for (int warp = 0; warp < warpInBlock(); ++warp) place += warpCounts[warp];
  list[place] = brick;
}

/// Blocks for a kernel whose warps stride over a list that only the device knows the length of.
inline unsigned blocksForAnyList(const BrickJob& job, unsigned warpsPerBlock) {
  constexpr unsigned kWarpsPerMultiprocessor = 256;  // several waves, to even out the last
  return divideRoundingUp(std::min(job.brickCount, job.multiprocessors * kWarpsPerMultiprocessor),
                          warpsPerBlock);
}

}  // namespace isoscope
