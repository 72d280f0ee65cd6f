#include "geometry/pieces/mesh_analyser_on.hpp"
#include "gpu/cuda_launches.cuh"
#include "gpu/cuda_parts.hpp"

namespace isoscope {

std::unique_ptr<MeshAnalyser> makeCudaAnalyser() {
  return std::make_unique<pieces::MeshAnalyserOn<CudaExecutor>>();
}

}  // namespace isoscope
