#include "cpu/cpu_executor.hpp"
#include "cpu/cpu_parts.hpp"
#include "geometry/filters/volume_filter_on.hpp"

namespace isoscope {

namespace {

struct CpuFilterTuning {
  using Run = filters::Run<256, 1>;
  static constexpr std::int64_t kSlabSamples = 1 << 21;
  static constexpr int kTileWidth = 1024;
  static constexpr int kTileHeight = 128;
  static constexpr int kOwnTallies = 1024;
  static constexpr int kTallyCopies = 4;
};

}  // namespace

std::unique_ptr<VolumeFilter> makeCpuVolumeFilter() {
  return std::make_unique<filters::VolumeFilterOn<CpuExecutor, CpuFilterTuning>>();
}

}  // namespace isoscope
