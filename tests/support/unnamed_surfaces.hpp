#pragma once

#include "io/write_mesh.hpp"

namespace isoscope {

inline std::vector<MeshSurface> unnamedSurfaces(std::span<const Mesh> meshes) {
  std::vector<MeshSurface> surfaces;
  for (const Mesh& mesh : meshes) surfaces.push_back({mesh});
  return surfaces;
}

}  // namespace isoscope
