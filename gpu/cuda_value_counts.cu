// The tallies of 16-bit values do not fit in shared memory, so a block counts one window of them.
// The blocks that share rows are neighbours in the grid, and find those rows in the cache.
#include <algorithm>

#include "gpu/cuda_value_counts.hpp"

namespace isoscope {
namespace {

constexpr int kLanesPerRow = 32;
constexpr int kRowsPerBlock = 8;
// Few, as each ends by adding all its tallies to the whole.
constexpr int kMostCountingBlocks = 1024;

template <class Bits, unsigned kWindow>
__global__ void countWindow(const Bits* samples, int width, std::int64_t rowLength,
                            std::int64_t rows, unsigned long long* counts) {
  __shared__ unsigned tallies[kWindow];
  constexpr unsigned kBlockThreads = kLanesPerRow * kRowsPerBlock;
  const unsigned thread = threadIdx.y * kLanesPerRow + threadIdx.x;
  const unsigned firstValue = blockIdx.x * kWindow;
  for (unsigned slot = thread; slot < kWindow; slot += kBlockThreads) tallies[slot] = 0;
  __syncthreads();
  for (std::int64_t row = blockIdx.y * kRowsPerBlock + threadIdx.y; row < rows;
       row += gridDim.y * kRowsPerBlock) {
    for (int x = threadIdx.x; x < width; x += kLanesPerRow) {
      const unsigned slot = samples[row * rowLength + x] - firstValue;  // wraps below the window
      if (slot < kWindow) atomicAdd(tallies + slot, 1U);
    }
  }
  __syncthreads();
  for (unsigned slot = thread; slot < kWindow; slot += kBlockThreads) {
    if (tallies[slot] != 0) atomicAdd(counts + firstValue + slot, tallies[slot]);
  }
}

template <class Bits, unsigned kWindow>
void countWindows(const SampleArray& array, std::uint64_t* counts) {
  constexpr unsigned kWindows = (1U << 8 * sizeof(Bits)) / kWindow;
  const std::int64_t rows = std::int64_t{array.dims.y} * array.dims.z;
  const auto shares = static_cast<unsigned>(std::min<std::int64_t>(
      divideRoundingUp<std::int64_t>(rows, kRowsPerBlock), kMostCountingBlocks / kWindows));
  const dim3 blocks{kWindows, shares};
  const dim3 threads{kLanesPerRow, kRowsPerBlock};
  countWindow<Bits, kWindow><<<blocks, threads, 0, cudaStream()>>>(
      static_cast<const Bits*>(array.data), array.dims.x, array.rowLength, rows,
      reinterpret_cast<unsigned long long*>(counts));
  checkLaunch("count values");
}

}  // namespace

void addValueCounts(CudaExecutor& /*executor*/, const SampleArray& array, std::uint64_t* counts) {
  if (bytesPerSample(array.type) == 1) {
    countWindows<std::uint8_t, 256>(array, counts);
  } else {
    countWindows<std::uint16_t, 8192>(array, counts);
  }
}

}  // namespace isoscope
