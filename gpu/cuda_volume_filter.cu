#include "geometry/volume_filter.hpp"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

std::unique_ptr<VolumeFilter> makeCudaVolumeFilter() { return nullptr; }

}  // namespace isoscope
