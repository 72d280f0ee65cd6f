#pragma once

#include <gtest/gtest.h>

#include "core/mesh.hpp"
#include "core/volume.hpp"
#include "geometry/level.hpp"

namespace isoscope::test {

/// Whether `mesh` is what textbook marching cubes makes of the whole volume, cell by cell in
/// double: the same triangles on the same grid edges, each vertex in its place with its normal
/// outward.
testing::AssertionResult matchesReference(const Mesh& mesh, const Volume& volume, Level level);

}  // namespace isoscope::test
