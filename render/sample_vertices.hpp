#pragma once

#include <vector>

#include "render/mesh_buffers.hpp"

namespace isoscope {

/// Vertices spread over a mesh: enough to frame it, without reading it all back. The same triangles
/// give the same ones, in any order and welded or not.
std::vector<Vertex> sampleVertices(const MeshBuffers& mesh);

}  // namespace isoscope
