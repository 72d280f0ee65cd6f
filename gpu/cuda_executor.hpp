#pragma once

#include <vector>

#include "geometry/executor.hpp"
#include "gpu/cuda_device.hpp"
#include "gpu/cuda_memory.hpp"

namespace isoscope {

/// The Executor on CUB, on the calling thread's stream. Its templates are in cuda_launches.cuh.
class CudaExecutor {
 public:
  template <class T>
  using Buffer = DeviceArray<T>;
  using Word = std::uint32_t;

  /// Rows start on 16 bytes, so that kernels load whole vectors whatever the width.
  static std::int64_t rowLength(int width, SampleType type) {
    const auto perVector = static_cast<std::int64_t>(16 / bytesPerSample(type));
    return divideRoundingUp<std::int64_t>(width, perVector) * perVector;
  }

  template <class Function>
  static void forEach(const char* name, glm::ivec3 dims, Function function);
  template <class Function>
  static void forEach(const char* name, glm::ivec3 dims, Function function,
                      const Progress& progress) {
    progress.throwIfCancelled();
    forEach(name, dims, function);
  }
  template <class Function>
  static void forEachIndex(const char* name, std::int64_t count, Function function,
                           const Progress& progress);
  template <class T, class Function>
  T reduce(const char* name, std::int64_t count, Function function);
  template <class Function>
  static std::vector<std::uint64_t> histogram(const char* name, glm::ivec3 dims, int bins,
                                              Function binOf);

  void exclusiveScan(MeshCounts* counts, std::size_t size);
  void exclusiveScan(std::uint32_t* counts, std::size_t size);
  void exclusiveScan(std::uint64_t* counts, std::size_t size);
  static void copy(void* to, const void* from, std::size_t bytes);
  static void copyRows(void* to, std::size_t toPitch, const void* from, std::size_t fromPitch,
                       std::size_t width, std::size_t rows);
  static void zero(void* memory, std::size_t bytes);
  /// NVTX ranges.
  static void beginRange(const char* name);
  static void endRange();
  static void finish() { finishCuda(); }

 private:
  // Runs a CUB algorithm, which is called first to size its scratch memory and then to work.
  template <class Algorithm>
  void withScratch(const char* name, Algorithm algorithm) {
    std::size_t bytes = 0;
    checkCuda(algorithm(nullptr, bytes), name);
    scratch_.reset(bytes + 1, name);
    checkCuda(algorithm(scratch_.data(), bytes), name);
  }

  DeviceArray<std::byte> scratch_;
  DeviceArray<std::byte> total_;  // of a reduce
};

static_assert(Executor<CudaExecutor>);

}  // namespace isoscope
