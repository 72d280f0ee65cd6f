#pragma once

#include <filesystem>
#include <span>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"

namespace isoscope {

/// Writes all surfaces, in the world of `grid`, to one file whose extension chooses the format.
/// Throws UsageError, OutputError, LimitError or Cancelled, and then leaves an earlier file intact.
void writeMesh(const std::filesystem::path& path, std::span<const Mesh> surfaces, const Grid& grid,
               Progress& progress);

/// Throws UsageError unless writeMesh knows the extension.
void checkMeshFormat(const std::filesystem::path& path);

}  // namespace isoscope
