#pragma once

#include <span>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"
#include "io/output_file.hpp"

namespace isoscope::io {

/// Binary little-endian PLY, with float x y z nx ny nz in the world and triangle faces.
void writePly(OutputFile& file, std::span<const Mesh> surfaces, const Grid& grid,
              Progress& progress);

}  // namespace isoscope::io
