#pragma once

#include <type_traits>

#include "geometry/sink.hpp"

namespace isoscope {

/// Sizes both arrays of a mesh and leaves their contents undefined, or throws MeshTooLarge and
/// gives their memory back.
template <class Memory>
void resetMeshArrays(Array<Vertex, Memory>& vertices, Array<Triangle, Memory>& triangles,
                     MeshCounts counts) {
  constexpr std::string_view kPurpose = "the mesh";
  const auto release = [&] {
    vertices = {};
    triangles = {};
  };
  const auto resetBoth = [&] {
    vertices.reset(counts.vertices, kPurpose);
    triangles.reset(counts.triangles, kPurpose);
  };

  // Linux counts memory only once it is written, so two arrays that each fit may not together.
  constexpr std::uint64_t kWorthAsking = 64 << 20;
  const bool isTight = std::is_same_v<Memory, HostMemory> && counts.byteCount() >= kWorthAsking &&
                       counts.byteCount() > availableHostMemory();
  try {
    if (!isTight) return resetBoth();
  } catch (const MemoryError&) {  // NOLINT(bugprone-empty-catch): tried again below
  }

  // Without the old arrays and their room to grow, and first in one piece.
  release();
  try {
    Memory::release(Memory::allocate(counts.byteCount(), kPurpose));
    resetBoth();
  } catch (const MemoryError& error) {
    release();
    throw MeshTooLarge{counts, error.shortage()};
  }
}

}  // namespace isoscope
