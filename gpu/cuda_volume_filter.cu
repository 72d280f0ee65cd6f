#include "geometry/filters/volume_filter_on.hpp"
#include "gpu/cuda_launches.cuh"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

extern template class VolumeOn<CudaExecutor>;
extern template class CompleteCells<CudaExecutor>;

namespace {

struct CudaFilterTuning {
  using Run = filters::Run<4, 32>;
  static constexpr std::int64_t kSlabSamples = 1 << 22;
  static constexpr int kTileWidth = 4;
  static constexpr int kTileHeight = 64;
  static constexpr int kOwnTallies = 1;
  static constexpr int kTallyCopies = 32;
};

}  // namespace

std::unique_ptr<VolumeFilter> makeCudaVolumeFilter() {
  return std::make_unique<filters::VolumeFilterOn<CudaExecutor, CudaFilterTuning>>();
}

}  // namespace isoscope
