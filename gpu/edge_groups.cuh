#pragma once

#include "gpu/brick_planes.cuh"

namespace isoscope {

/// The crossing edges of one word along one axis.
struct alignas(8) EdgeGroup {
  std::uint32_t mask;
  /// One past its last vertex.
  std::uint32_t endVertex;
};

/// In shared memory, one per warp: the vertex of every edge that a brick's cells touch.
///
/// An edge's place is 32 times its group, plus its x. A row's groups are along y, along y in the
/// following word, the same two for z, and along x. So x = 32 carries into the right group, and an
/// edge's place is its cell's plus an offset.
struct EdgeGroups {
  static constexpr int kPerRow = 5;

  EdgeGroup groups[kHaloRows * kPerRow];

  __device__ static int groupOf(int row, int axis) {
    return row * kPerRow + (axis == 0 ? 4 : 2 * axis - 2);
  }
  __device__ static int placeOfCell(int row, int x) { return row * kPerRow * 32 + x; }
  __device__ static int offsetOfEdge(int edge) {
    const glm::ivec3 start = cornerOffset(startOfEdge(edge));
    return groupOf(start.y + kHaloSide * start.z, axisOfEdge(edge)) * 32 + start.x;
  }

  __device__ std::uint32_t vertexAt(std::uint32_t place) const {
    const EdgeGroup group = groups[place / 32];
    return group.endVertex - __popc(group.mask >> place % 32);
  }

  /// In the first eight lanes, `brickFirst` is the first vertex of the brick at that corner.
  __device__ void fill(const LaneCut<kLaneRows>& cut, const LaneWords<WordVertices>& words,
                       std::uint32_t brickFirst) {
#pragma unroll
    for (int which = 0; which < kLaneRows; ++which) {
      const BrickRow row = laneRow(which);
      const int corner = which < 2 ? 0 : row.corner();
      const WordVertices own = words.own[which];
      const WordVertices following = words.following[which];
      const std::uint32_t endOfX = __shfl_sync(kAllLanes, brickFirst, corner) + own.endOfX;
      const std::uint32_t nextY = __shfl_sync(kAllLanes, brickFirst, corner + 1) + following.endOfX;
      if (!laneHasRow(which)) continue;
      const auto& edges = cut.rows[which].edges;
      groups[groupOf(row.number(), 0)] = {edges[0], endOfX};
      groups[groupOf(row.number(), 1)] = {edges[1], endOfX + own.alongY};
      groups[groupOf(row.number(), 2)] = {edges[2], endOfX + own.alongY + own.alongZ};
      // Only the edges at x = 0 of the following word are asked for, and they come first.
      groups[groupOf(row.number(), 1) + 1] = {0, nextY};
      groups[groupOf(row.number(), 2) + 1] = {0, nextY + following.alongY};
    }
    __syncwarp();
  }
};

}  // namespace isoscope
