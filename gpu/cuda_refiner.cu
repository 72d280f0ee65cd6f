#include "geometry/refine/refiner_on.hpp"
#include "gpu/cuda_launches.cuh"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

std::unique_ptr<Refiner> makeCudaRefiner() {
  return std::make_unique<refining::RefinerOn<CudaExecutor>>();
}

}  // namespace isoscope
