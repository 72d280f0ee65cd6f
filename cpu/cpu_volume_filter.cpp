#include "cpu/cpu_parts.hpp"
#include "geometry/volume_filter.hpp"

namespace isoscope {

std::unique_ptr<VolumeFilter> makeCpuVolumeFilter() { return nullptr; }

}  // namespace isoscope
