#pragma once

#include <vector>

#include "render/mesh_buffers.hpp"

namespace isoscope {

/// Up to 65,536 vertices spread over a mesh: enough to frame it, without reading it all back.
std::vector<Vertex> sampleVertices(const MeshBuffers& mesh);

}  // namespace isoscope
