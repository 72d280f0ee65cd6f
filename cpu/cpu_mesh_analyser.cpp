#include "cpu/cpu_parts.hpp"
#include "geometry/mesh_analyser.hpp"

namespace isoscope {

std::unique_ptr<MeshAnalyser> makeCpuAnalyser() { return nullptr; }

}  // namespace isoscope
