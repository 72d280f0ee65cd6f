#include "geometry/mesh_analyser.hpp"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

std::unique_ptr<MeshAnalyser> makeCudaAnalyser() { return nullptr; }

}  // namespace isoscope
