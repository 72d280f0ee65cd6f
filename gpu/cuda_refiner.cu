#include "geometry/refiner.hpp"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

std::unique_ptr<Refiner> makeCudaRefiner() { return nullptr; }

}  // namespace isoscope
