#pragma once

#include <optional>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"

namespace isoscope {

/// The mesh with at most `ratio` of its triangles, or as few as its topology, its volume and sound
/// triangles allow, by collapsing edges in the order of their quadric errors in the world (Garland
/// and Heckbert 1997). The same arguments give the same bytes, with any number of threads.
///
/// Pieces, genus and rims stay. Vertices on a rim, or exactly in a plane of `walls` (in index
/// space), never move, though some go. Those where the mesh is no manifold all stay.
/// Unused vertices and triangles that name a vertex twice are dropped, and normals are made afresh.
/// Sheets that lie closer than the error may come to cross.
///
/// Throws UsageError unless 0 < ratio <= 1, LimitError from 2^30 triangles or vertices on, and
/// Cancelled.
Mesh simplify(const Mesh& mesh, const glm::dmat4& indexToWorld, double ratio,
              const std::optional<Box>& walls, Progress& progress);

}  // namespace isoscope
