#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"

namespace isoscope {

/// A mesh to write, which has to outlive this.
struct MeshSurface {
  const Mesh& mesh;
  /// Any bytes. An empty one is written as "surface 1", "surface 2" ...
  std::string name;
  /// sRGB, 0 to 1.
  glm::vec3 colour{0.8F};
};

/// Writes all surfaces, in the world of `grid`, to one file whose extension chooses the format.
/// The grid's dims play no part.
/// Throws UsageError, OutputError, LimitError or Cancelled, and then leaves an earlier file intact.
void writeMesh(const std::filesystem::path& path, std::span<const MeshSurface> surfaces,
               const Grid& grid, Progress& progress);

/// Throws UsageError unless writeMesh knows the extension, and LimitError unless that format holds
/// surfaces of this `total`.
void checkMeshFormat(const std::filesystem::path& path, MeshCounts total = {});

}  // namespace isoscope
