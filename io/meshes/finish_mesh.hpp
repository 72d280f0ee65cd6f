#pragma once

#include "io/meshes/mesh_source.hpp"
#include "io/meshes/stored_mesh.hpp"
#include "io/read_mesh.hpp"

namespace isoscope::io {

/// Triangulates, welds seams, drops what is not surface, turns a closed mesh right side out, and
/// gives it normals and a transform. Every index of `mesh` is in range. Leaves the format unset.
LoadedMesh finishMesh(StoredMesh mesh, MeshSource& source);

}  // namespace isoscope::io
