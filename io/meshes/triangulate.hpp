#pragma once

#include "core/progress.hpp"
#include "io/meshes/stored_mesh.hpp"

namespace isoscope::io {

/// Replaces each fan that does not cover its polygon just once by as many triangles that do.
/// Throws LimitError for polygons so large and tangled that this would take long.
void triangulatePolygons(StoredMesh& mesh, const Progress& progress);

}  // namespace isoscope::io
