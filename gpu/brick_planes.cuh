#pragma once

#include "geometry/cases.hpp"
#include "gpu/brick_kernels.hpp"
#include "gpu/warp.cuh"

// The cells of a brick reach one point into its neighbours. So a warp works on 9 by 9 rows,
// numbered y + 9 z, each with the word that follows it along x.
namespace isoscope {

inline constexpr int kHaloSide = kBrickSide + 1;
inline constexpr int kHaloRows = kHaloSide * kHaloSide;

__device__ inline int rowOfWord(int word) { return word + word / kBrickSide; }

__device__ inline glm::ivec3 firstPointOf(const Brick& brick, int y, int z) {
  return brick.place * brickSize() + glm::ivec3{0, y, z};
}

/// The brick at a corner of the 2x2x2 that start at `brick`; the nearest one if that is beyond the
/// lattice, where no usable cell reaches.
__device__ inline std::uint32_t neighbourOf(const Brick& brick, int corner, glm::ivec3 bricks) {
  const glm::ivec3 offset = cornerOffset(corner);
  const glm::ivec3 place = brick.place + offset;
  return brick.index + (place.x < bricks.x ? offset.x : 0) +
         (place.y < bricks.y ? offset.y * bricks.x : 0) +
         (place.z < bricks.z ? offset.z * bricks.x * bricks.y : 0);
}

/// Where a row's words are kept.
struct HaloRow {
  int y;
  int z;

  __device__ explicit HaloRow(int row) : y(row % kHaloSide), z(row / kHaloSide) {}
  /// The corner, as in neighbourOf, of the brick with its first word. The next has the following.
  __device__ int corner() const { return y / kBrickSide * 2 + z / kBrickSide * 4; }
  __device__ int word() const { return y % kBrickSide + z % kBrickSide * kBrickSide; }
};

/// In shared memory, one per warp.
struct BrickPlanes {
  uint2 rows[kHaloRows];
  std::uint32_t neighbours[8];

  __device__ void load(const BrickJob& job, const Brick& brick) {
    const std::uint32_t neighbour = neighbourOf(brick, laneIndex() % 8, job.bricks);
    const Sides sides = job.sides[neighbour];
    __syncwarp();
    if (laneIndex() < 8) neighbours[laneIndex()] = neighbour;
    const unsigned mixed = __ballot_sync(kAllLanes, sides == kBothSides);
    const unsigned high = __ballot_sync(kAllLanes, sides == kHighSide);
    __syncwarp();
    const auto wordOf = [&](int corner, int word) {
      return (mixed >> corner & 1) != 0
                 ? __ldg(job.bits + std::size_t{neighbours[corner]} * kBrickWords + word)
                 : allOrNone<std::uint32_t>((high >> corner & 1) != 0);
    };
#pragma unroll
    for (int first = 0; first < kHaloRows; first += kLanes) {
      const int row = first + laneIndex();
      if (row >= kHaloRows) break;
      const HaloRow halo{row};
      rows[row] = {wordOf(halo.corner(), halo.word()), wordOf(halo.corner() + 1, halo.word())};
    }
    __syncwarp();
  }

  /// Of the cells in a row. For one of the halo, the last rows stand in for those beyond.
  __device__ CornerPlanes<std::uint32_t> cornersAt(int y, int z) const {
    const int row = y + kHaloSide * z;
    const int nextY = y < kBrickSide ? 1 : 0;
    const int nextZ = z < kBrickSide ? kHaloSide : 0;
    CornerPlanes<std::uint32_t> planes;
#pragma unroll
    for (int side = 0; side < 4; ++side) {
      const uint2 words = rows[row + (side & 1) * nextY + (side >> 1) * nextZ];
      planes.setRow(side, words.x, words.y);
    }
    return planes;
  }

  __device__ EdgesAndCells<std::uint32_t> cutAt(const BrickJob& job, const Brick& brick, int y,
                                                int z) const {
    const glm::ivec3 end = (brick.place + 1) * brickSize();
    const glm::ivec3 dims = job.usable.dims;
    const bool isAllUsable =
        job.usable.complete == nullptr && end.x < dims.x && end.y < dims.y && end.z < dims.z;
    if (isAllUsable) return cornersAt(y, z).cut({{~0U, ~0U, ~0U}, ~0U});
    return cornersAt(y, z).cut(job.usable.at(firstPointOf(brick, y, z)));
  }

  /// The index into the case table of one cell.
  __device__ unsigned caseAt(int row, int x) const {
    unsigned index = 0;
#pragma unroll
    for (int side = 0; side < 4; ++side) {
      const uint2 words = rows[row + (side & 1) + (side >> 1) * kHaloSide];
      index |= (__funnelshift_r(words.x, words.y, x) & 3) << 2 * side;
    }
    return index;
  }
};

/// Each lane looks after two of the brick's words.
struct LaneWord {
  int index;
  int y;
  int z;

  __device__ explicit LaneWord(int which)
      : index(2 * laneIndex() + which), y(index % kBrickSide), z(index / kBrickSide) {}
};

}  // namespace isoscope
