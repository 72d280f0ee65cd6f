#pragma once

#include "geometry/vertex_placer.hpp"
#include "gpu/edge_groups.cuh"

// One lane per vertex, so that a warp's stores are contiguous.
namespace isoscope {

/// In shared memory, one per warp.
struct VertexList {
  static constexpr int kEdges = 832;

  // axis << 11 | word << 5 | x
  std::uint16_t edges[kEdges];
};

namespace vertices {

// A vertex that is left for later holds its edge instead, with x in the payload of a NaN.
constexpr std::uint32_t kLeftForLater = 0x7FC00000;
static_assert(kMaxSamplesPerAxis + 2 < 1 << 22);

__device__ inline Vertex leftForLater(glm::ivec3 point, int axis) {
  return {
      {__uint_as_float(kLeftForLater | point.x), __int_as_float(point.y), __int_as_float(point.z)},
      static_cast<std::uint32_t>(axis)};
}

}  // namespace vertices

/// Writes a brick's `count` vertices, which are numbered from `first`. Returns whether it
/// left any to finishVertices: a call in this loop would cost it a third of its registers.
template <class T>
__device__ bool writeVertices(const EdgeGroups& groups, const Brick& brick,
                              const VertexPlacer<T>& place, std::uint32_t first, int count,
                              VertexList& list, Vertex* __restrict__ written) {
  const auto block = place.blockAt(brick.place * brickSize());
  bool leftAny = false;
  const auto groupAt = [&](int which, int axis) {
    return groups.groups[EdgeGroups::groupOf(laneRow(which).number(), axis)];
  };
  const auto laneEnd = static_cast<int>(groupAt(1, 2).endVertex - first);
  for (Batch batch; batch.end < count;) {
    batch.advance(laneEnd, VertexList::kEdges);
    if (batch.hasLane) {
#pragma unroll
      for (int which = 0; which < 2; ++which) {
#pragma unroll
        for (int axis = 0; axis < 3; ++axis) {
          const EdgeGroup group = groupAt(which, axis);
          listBits(group.mask, axis << 11 | (2 * laneIndex() + which) << 5,
                   list.edges + (group.endVertex - first - batch.first));
        }
      }
    }
    __syncwarp();
    Vertex* next = written + batch.first + laneIndex();
#pragma unroll 1
    for (int item = laneIndex(); item < batch.size(); item += kLanes, next += kLanes) {
      const int edge = list.edges[item];
      const glm::ivec3 within{edge & 31, edge >> 5 & 7, edge >> 8 & 7};
      Vertex vertex;
      if (!place.quicklyIn(block, within, edge >> 11, vertex)) {
        vertex = vertices::leftForLater(brick.place * brickSize() + within, edge >> 11);
        leftAny = true;
      }
      *next = vertex;
    }
    __syncwarp();
  }
  return __any_sync(kAllLanes, leftAny);
}

template <class T>
__device__ __noinline__ void finishVertices(const VertexPlacer<T>& place, int count,
                                            Vertex* written) {
  const auto bitsAt = [&](int item) { return __float_as_uint(written[item].position.x); };
  for (int item = laneIndex();; item += kLanes) {
    // The lanes meet again before placing, however far each has to search.
    while (item < count && (bitsAt(item) & vertices::kLeftForLater) != vertices::kLeftForLater) {
      item += kLanes;
    }
    if (item >= count) return;
    const Vertex edge = written[item];
    written[item] = place({bitsAt(item) ^ vertices::kLeftForLater, __float_as_int(edge.position.y),
                           __float_as_int(edge.position.z)},
                          static_cast<int>(edge.normal));
  }
}

}  // namespace isoscope
