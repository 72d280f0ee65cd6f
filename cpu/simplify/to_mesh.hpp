#pragma once

#include "cpu/simplify/surface.hpp"

namespace isoscope::simplifying {

/// What is left of a surface, in its first order, with normals weighted by angles in the world.
/// A vertex that is free to move and has the position of another is moved by a few floats.
/// Frees the surface's nodes and faces.
Mesh toMesh(Surface& surface, const Progress& progress);

}  // namespace isoscope::simplifying
