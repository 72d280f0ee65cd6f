#pragma once

#include "io/meshes/mesh_source.hpp"
#include "io/meshes/stored_mesh.hpp"

namespace isoscope::io {

/// How much the start of a file is like a format. Possible takes in damaged and empty files.
enum class Likeness { None, Possible, Certain };

Likeness likenessToObj(std::string_view head, Extent size);
Likeness likenessToPly(std::string_view head, Extent size);
Likeness likenessToStl(std::string_view head, Extent size);

/// These throw InputError with the line or offset, but without the path.
StoredMesh readObj(MeshSource& source);
StoredMesh readPly(MeshSource& source);
StoredMesh readStl(MeshSource& source);

}  // namespace isoscope::io
