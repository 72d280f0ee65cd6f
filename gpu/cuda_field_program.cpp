#include "gpu/cuda_field_program.hpp"

#include <cuda.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <future>

#include "field/cuda_source.hpp"
#include "gpu/cuda_compiler.hpp"
#include "gpu/cuda_device.hpp"
#include "gpu/shared_library.hpp"

namespace isoscope {
namespace {

constexpr unsigned kBlockThreads = 256;

// The runtime loads a cubin only from CUDA 12.8 on, so this asks the driver that it has opened.
class LoadedKernel {
 public:
  LoadedKernel(const std::string& cubin, const char* name) {
    if (driver_ == nullptr) throw NoCompiler("the driver's libcuda.so.1 was not found");
    launch_ = ISOSCOPE_FUNCTION_OF(driver_, cuLaunchKernel);
    unload_ = ISOSCOPE_FUNCTION_OF(driver_, cuModuleUnload);
    useDevice();
    CUresult result = ISOSCOPE_FUNCTION_OF(driver_, cuModuleLoadData)(&module_, cubin.data());
    if (result == CUDA_SUCCESS) {
      result = ISOSCOPE_FUNCTION_OF(driver_, cuModuleGetFunction)(&function_, module_, name);
      if (result != CUDA_SUCCESS) unload_(module_);
    }
    if (result != CUDA_SUCCESS) {
      throw NoCompiler("the driver did not take NVRTC's code: " + describe(result));
    }
  }
  LoadedKernel(const LoadedKernel&) = delete;
  LoadedKernel& operator=(const LoadedKernel&) = delete;
  ~LoadedKernel() {
    if (cudaSetDevice(0) == cudaSuccess) unload_(module_);
  }

  template <class... Arguments>
  void run(dim3 blocks, dim3 threads, Arguments... arguments) const {
    std::array<void*, sizeof...(arguments)> places{static_cast<void*>(&arguments)...};
    useDevice();
    const CUresult result = launch_(function_, blocks.x, blocks.y, blocks.z, threads.x, threads.y,
                                    1, 0, cudaStream(), places.data(), nullptr);
    if (result != CUDA_SUCCESS) {
      throw DeviceError(
          fmt::format("CUDA could not run the formula: {}; --backend cpu works "
                      "without it",
                      describe(result)));
    }
    finishCuda();
  }

 private:
  // Unlike the runtime, the driver does not give a new thread its context.
  static void useDevice() { checkCuda(cudaSetDevice(0), "start"); }

  std::string describe(CUresult result) const {
    const char* text = nullptr;
    ISOSCOPE_FUNCTION_OF(driver_, cuGetErrorString)(result, &text);
    return text != nullptr ? text : "an unknown error";
  }

  void* driver_ = dlopen("libcuda.so.1", RTLD_LAZY);
  decltype(&cuLaunchKernel) launch_ = nullptr;
  decltype(&cuModuleUnload) unload_ = nullptr;
  CUmodule module_ = nullptr;
  CUfunction function_ = nullptr;
};

class CudaFieldProgram final : public FieldProgram {
 public:
  CudaFieldProgram(const std::string& fillCubin, const std::string& shadeCubin)
      : fill_(fillCubin, "fill") {
    if (!shadeCubin.empty()) shade_ = std::make_unique<LoadedKernel>(shadeCubin, "shade");
  }

  void fill(const kernel::Inputs& inputs, const kernel::Rows& rows,
            Progress& progress) const override {
    constexpr unsigned kMostBlocks = 65535;
    progress.throwIfCancelled();
    const auto width = static_cast<unsigned>(rows.dims[0]);
    const unsigned height = divideRoundingUp(rows.dims[1] - rows.firstJ, rows.step);
    const unsigned depth = divideRoundingUp(rows.dims[2] - rows.firstK, rows.step);
    const unsigned across = std::min(std::bit_ceil(width), kBlockThreads / 4);
    const dim3 threads{across, kBlockThreads / across};
    fill_.run({divideRoundingUp(width, threads.x),
               std::min(divideRoundingUp(height, threads.y), kMostBlocks),
               std::min(divideRoundingUp(depth, unsigned{kRowsPerThread}), kMostBlocks)},
              threads, inputs, rows);
  }

  void shade(const kernel::Inputs& inputs, const kernel::Extraction& extraction,
             const MeshSpan& mesh, const Progress& progress) const override {
    progress.throwIfCancelled();
    const std::uint64_t count = mesh.counts.vertices;
    shade_->run(static_cast<unsigned>(divideRoundingUp<std::uint64_t>(count, kBlockThreads)),
                kBlockThreads, inputs, extraction, mesh.vertices, count);
  }

 private:
  LoadedKernel fill_;
  std::unique_ptr<LoadedKernel> shade_;
};

int computeCapability() {
  int major = 0;
  int minor = 0;
  checkCuda(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0),
            "describe the device");
  checkCuda(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0),
            "describe the device");
  return 10 * major + minor;
}

}  // namespace

std::shared_ptr<const FieldProgram> CudaFieldCompiler::compile(const FieldTapes& tapes) {
  constexpr std::size_t kMostKept = 32;
  const std::string fill = fillSource(tapes.value);
  const std::string shade = tapes.slope.nodes.empty() ? "" : shadeSource(tapes.slope);
  const std::string source = fill + shade;
  {
    const std::scoped_lock lock{mutex_};
    if (const auto found = std::ranges::find(kept_, source, &Kept::source); found != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, found);
      return found->program;
    }
  }
  const int capability = computeCapability();
  auto shadeCubin = std::async(std::launch::async, [&] {
    return shade.empty() ? shade : compileCubin(shade, capability, Effort::Light);
  });
  const std::string fillCubin = compileCubin(fill, capability);
  const auto program = std::make_shared<const CudaFieldProgram>(fillCubin, shadeCubin.get());
  const std::scoped_lock lock{mutex_};
  kept_.push_front({source, program});
  if (kept_.size() > kMostKept) kept_.pop_back();
  return program;
}

}  // namespace isoscope
