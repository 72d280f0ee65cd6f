#include "cpu/cpu_executor.hpp"
#include "cpu/cpu_parts.hpp"
#include "geometry/refine/refiner_on.hpp"

namespace isoscope {

std::unique_ptr<Refiner> makeCpuRefiner() {
  return std::make_unique<refining::RefinerOn<CpuExecutor>>();
}

}  // namespace isoscope
