#pragma once

#include <cstdint>

namespace isoscope::refining {

/// Throws MemoryError if the host has no room to subdivide to so many `triangles`, when the memory
/// for `heldTriangles` is already held. Linux counts memory only once it is written, so arrays that
/// each fit may not together.
void checkHostRoom(std::uint64_t triangles, std::uint64_t heldTriangles);

}  // namespace isoscope::refining
