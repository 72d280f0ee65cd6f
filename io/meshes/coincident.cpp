#include "io/meshes/coincident.hpp"

#include <algorithm>
#include <bit>

namespace isoscope::io {

// Equal hashes of 64 bits stand for equal positions: among 100 million vertices, the odds of one
// false match are 1 in 3,000.
std::uint64_t countCoincidentVertices(const MeshWriteJob& job) {
  HostArray<std::uint64_t> table{job.total.vertices + job.total.vertices / 3 + 1,
                                 "checking the mesh"};
  std::ranges::fill(table, 0);
  std::uint64_t count = 0;
  for (const PlacedSurface& surface : job.surfaces) {
    for (std::size_t index = 0; index < surface.mesh.vertices.size(); ++index) {
      if (index % 65536 == 0) job.progress.throwIfCancelled();
      const glm::vec3 position = job.world.position(surface.mesh.vertices[index]) + 0.0F;
      std::uint64_t hash = 1;
      for (int axis = 0; axis < 3; ++axis) {
        hash = (hash + std::bit_cast<std::uint32_t>(position[axis])) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 31;
      }
      std::size_t slot = hash % table.size();
      while (table[slot] != 0 && table[slot] != hash)
        slot = slot + 1 == table.size() ? 0 : slot + 1;
      count += table[slot] != 0 ? 1 : 0;
      table[slot] = hash;
    }
  }
  return count;
}

}  // namespace isoscope::io
