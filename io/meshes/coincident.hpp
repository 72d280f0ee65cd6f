#pragma once

#include "io/meshes/writers.hpp"

namespace isoscope::io {

/// How many vertices lie exactly on an earlier one, of any surface, as they are written. A format
/// with no indices cannot keep those apart.
std::uint64_t countCoincidentVertices(const MeshWriteJob& job);

}  // namespace isoscope::io
