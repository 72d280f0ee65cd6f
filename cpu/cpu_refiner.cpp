#include "cpu/cpu_parts.hpp"
#include "geometry/refiner.hpp"

namespace isoscope {

std::unique_ptr<Refiner> makeCpuRefiner() { return nullptr; }

}  // namespace isoscope
