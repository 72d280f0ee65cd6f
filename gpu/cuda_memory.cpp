#include "gpu/cuda_memory.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/cuda_device.hpp"

namespace isoscope {

std::uint64_t availableDeviceMemory() {
  std::size_t free = 0;
  std::size_t total = 0;
  checkCuda(cudaMemGetInfo(&free, &total), "tell its free memory");
  return free;
}

void* DeviceMemory::allocate(std::size_t bytes, std::string_view purpose) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    std::size_t free = 0;
    std::size_t total = 0;
    cudaMemGetInfo(&free, &total);
    throw MemoryError(
        fmt::format(
            "not enough GPU memory for {}: it needs {} and {} of {} is free; try --backend cpu",
            purpose, formatBytes(bytes), formatBytes(free), formatBytes(total)),
        {"GPU memory", bytes, free});
  }
  checkCuda(status, "allocate memory");
  return memory;
}

void DeviceMemory::release(void* memory) { cudaFree(memory); }

void* PinnedMemory::allocate(std::size_t bytes, std::string_view purpose) {
  void* memory = nullptr;
  checkCuda(cudaMallocHost(&memory, bytes), fmt::format("pin memory for {}", purpose));
  return memory;
}

void PinnedMemory::release(void* memory) { cudaFreeHost(memory); }

}  // namespace isoscope
