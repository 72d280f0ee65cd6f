#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <cub/device/device_reduce.cuh>
#include <functional>

#include "gpu/cuda_executor.hpp"

// The templates of CudaExecutor.
namespace isoscope {
namespace launches {

constexpr int kThreads = 256;

struct Shape {
  dim3 blocks;
  dim3 threads;
};

// Blocks are as wide as the box, up to their size. Grids stride over y and z.
inline Shape shapeFor(glm::ivec3 dims, int maxBlocksPerAxis) {
  int width = 1;
  while (width < std::min(dims.x, kThreads)) width *= 2;
  const int height = kThreads / width;
  return {dim3(divideRoundingUp(dims.x, width),
               std::min(divideRoundingUp(dims.y, height), maxBlocksPerAxis),
               std::min(dims.z, maxBlocksPerAxis)),
          dim3(width, height)};
}

template <class Function>
__device__ void visitPoints(glm::ivec3 dims, Function&& function) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= dims.x) return;
  for (int z = blockIdx.z; z < dims.z; z += gridDim.z) {
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < dims.y; y += gridDim.y * blockDim.y) {
      function(glm::ivec3{x, y, z});
    }
  }
}

template <class Function>
__global__ void forEach(glm::ivec3 dims, Function function) {
  visitPoints(dims, function);
}

// A function's seldom-used calls must cost the other threads nothing: the bounds cap their
// registers at 64, and a grid constant is not copied to the stack when its address is taken.
template <class Function>
__global__ void __launch_bounds__(kThreads, 4)
    forEachIndex(std::int64_t count, const __grid_constant__ Function function) {
  const std::int64_t index = std::int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (index < count) function(index);
}

template <class Function>
__global__ void histogram(glm::ivec3 dims, int bins, Function binOf, unsigned long long* counts) {
  extern __shared__ unsigned blockCounts[];
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (int bin = thread; bin < bins; bin += kThreads) blockCounts[bin] = 0;
  __syncthreads();
  visitPoints(dims, [&](glm::ivec3 point) {
    const int bin = binOf(point);
    if (bin >= 0) atomicAdd(blockCounts + bin, 1);
  });
  __syncthreads();
  for (int bin = thread; bin < bins; bin += kThreads) {
    if (blockCounts[bin] != 0) atomicAdd(counts + bin, blockCounts[bin]);
  }
}

}  // namespace launches

template <class Function>
void CudaExecutor::forEach(const char* name, glm::ivec3 dims, Function function) {
  if (countOf(dims) == 0) return;
  const auto shape = launches::shapeFor(dims, 256);
  launches::forEach<<<shape.blocks, shape.threads, 0, cudaStream()>>>(dims, function);
  checkLaunch(name);
}

template <class Function>
void CudaExecutor::forEachIndex(const char* name, std::int64_t count, Function function,
                                const Progress& progress) {
  progress.throwIfCancelled();
  if (count == 0) return;
  // A grid holds 2^39 threads, which is more items than a card has bytes.
  const auto blocks =
      static_cast<unsigned>(divideRoundingUp<std::int64_t>(count, launches::kThreads));
  launches::forEachIndex<<<blocks, launches::kThreads, 0, cudaStream()>>>(count, function);
  checkLaunch(name);
}

template <class T, class Function>
T CudaExecutor::reduce(const char* name, std::int64_t count, Function function) {
  const auto terms =
      thrust::make_transform_iterator(thrust::counting_iterator<std::int64_t>{0}, function);
  total_.reset(sizeof(T), name);
  auto* total = reinterpret_cast<T*>(total_.data());
  withScratch(name, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Reduce(scratch, bytes, terms, total, count, std::plus<T>{}, T{},
                                     cudaStream());
  });
  T result;
  copy(&result, total, sizeof result);
  finish();
  return result;
}

template <class Function>
std::vector<std::uint64_t> CudaExecutor::histogram(const char* name, glm::ivec3 dims, int bins,
                                                   Function binOf) {
  DeviceArray<unsigned long long> counts{static_cast<std::size_t>(bins), name};
  zero(counts.data(), bins * sizeof(std::uint64_t));
  // Few blocks, as each ends by adding all its bins to the whole.
  const auto shape = launches::shapeFor(dims, 32);
  launches::histogram<<<shape.blocks, shape.threads, bins * sizeof(unsigned), cudaStream()>>>(
      dims, bins, binOf, counts.data());
  checkLaunch(name);
  std::vector<std::uint64_t> result(bins);
  copy(result.data(), counts.data(), bins * sizeof(std::uint64_t));
  finish();
  return result;
}

}  // namespace isoscope
