#include "io/meshes/stored_mesh.hpp"

#include <bit>

#include "core/error.hpp"

namespace isoscope::io {

std::uint32_t StoredMesh::addVertex(const glm::dvec3& position) {
  if (positions.size() == kNoVertex) {
    throw LimitError("has more than 4,294,967,295 vertices; split or simplify the mesh");
  }
  positions.push(position);
  return static_cast<std::uint32_t>(positions.size() - 1);
}

void StoredMesh::addFace(std::span<const std::uint32_t> corners) {
  if (corners.size() > 3) polygons.push({triangles.size(), corners.size() - 2});
  for (std::size_t last = 2; last < corners.size(); ++last) {
    triangles.push({{corners[0], corners[last - 1], corners[last]}});
  }
}

std::uint32_t PositionTable::findOrNote(const glm::dvec3& position, std::uint32_t vertex) {
  if (2 * used_ >= slots_.size()) grow();
  std::uint64_t bits = 0;
  // Adding 0 turns -0 into 0.
  for (int axis = 0; axis < 3; ++axis) {
    bits = scrambled(bits ^ std::bit_cast<std::uint64_t>(position[axis] + 0.0));
  }
  const auto hash = static_cast<std::uint32_t>(bits);
  for (std::size_t place = hash;; ++place) {
    Slot& slot = slots_[place & (slots_.size() - 1)];
    if (slot.vertex == kNoVertex) {
      slot = {vertex, hash};
      ++used_;
      return vertex;
    }
    if (slot.hash == hash && positions_[slot.vertex] == position) return slot.vertex;
  }
}

void PositionTable::grow() {
  HostArray<Slot> larger{std::max<std::size_t>(2 * slots_.size(), 1024), "welding the mesh"};
  std::ranges::fill(larger, Slot{kNoVertex, 0});
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.vertex == kNoVertex) continue;
    std::size_t place = slot.hash;
    while (larger[place & mask].vertex != kNoVertex) ++place;
    larger[place & mask] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace isoscope::io
