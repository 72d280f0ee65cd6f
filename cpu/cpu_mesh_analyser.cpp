#include "cpu/cpu_executor.hpp"
#include "cpu/cpu_parts.hpp"
#include "geometry/pieces/mesh_analyser_on.hpp"

namespace isoscope {

std::unique_ptr<MeshAnalyser> makeCpuAnalyser() {
  return std::make_unique<pieces::MeshAnalyserOn<CpuExecutor>>();
}

}  // namespace isoscope
