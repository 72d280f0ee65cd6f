#pragma once

#include "geometry/cases.hpp"
#include "gpu/brick_kernels.hpp"
#include "gpu/warp.cuh"

// The cells of a brick reach one point into its neighbours. So a warp works on 9 by 9 rows,
// numbered y + 9 z, each with the word that follows it along x.
namespace isoscope {

inline constexpr int kHaloSide = kBrickSide + 1;
inline constexpr int kHaloRows = kHaloSide * kHaloSide;

/// The brick at a corner of the 2x2x2 that start at `brick`; the nearest one if that is beyond the
/// lattice, where no usable cell reaches.
__device__ inline std::uint32_t neighbourOf(const Brick& brick, int corner, glm::ivec3 bricks) {
  const glm::ivec3 offset = cornerOffset(corner);
  const glm::ivec3 place = brick.place + offset;
  return brick.index + (place.x < bricks.x ? offset.x : 0) +
         (place.y < bricks.y ? offset.y * bricks.x : 0) +
         (place.z < bricks.z ? offset.z * bricks.x * bricks.y : 0);
}

struct BrickRow {
  unsigned y;
  unsigned z;

  __device__ unsigned number() const { return y + kHaloSide * z; }
  /// The corner, as in neighbourOf, of the brick with its first word. The next has the following.
  __device__ unsigned corner() const { return y / kBrickSide * 2 + z / kBrickSide * 4; }
  __device__ unsigned word() const { return y % kBrickSide + z % kBrickSide * kBrickSide; }
  __device__ glm::ivec3 firstPoint(const Brick& brick) const {
    return brick.place * brickSize() + glm::ivec3{0, y, z};
  }
};

/// Each lane looks after three rows: 0 and 1 are two of the brick's words, and 2 is in the halo.
inline constexpr int kLaneRows = 3;

__device__ inline BrickRow laneRow(int which) {
  const unsigned lane = laneIndex();
  if (which < 2) return {2 * lane % kBrickSide + which, 2 * lane / kBrickSide};
  return {lane < kBrickSide ? lane : kBrickSide,
          lane < kBrickSide ? kBrickSide : min(lane - kBrickSide, kBrickSide)};
}

/// The halo has 17 rows; the other lanes read along with the last.
__device__ inline bool laneHasRow(int which) { return which < 2 || laneIndex() <= 2 * kBrickSide; }

/// Four bytes that are kept per word, for each of a lane's rows and the word that follows it.
template <class PerWord>
struct LaneWords {
  PerWord own[kLaneRows];
  PerWord following[kLaneRows];

  /// In the first eight lanes, `source` is the brick to read for that corner.
  __device__ LaneWords(const PerWord* array, std::uint32_t source) {
    const auto brickAt = [&](int corner) {
      return reinterpret_cast<const std::uint32_t*>(array) +
             std::size_t{__shfl_sync(kAllLanes, source, corner)} * kBrickWords;
    };
    const BrickRow halo = laneRow(2);
#pragma unroll
    for (int next = 0; next < 2; ++next) {
      const uint2 pair = __ldg(reinterpret_cast<const uint2*>(brickAt(next)) + laneIndex());
      const std::uint32_t words[] = {pair.x, pair.y,
                                     __ldg(brickAt(halo.corner() + next) + halo.word())};
      memcpy(next == 0 ? own : following, words, sizeof words);
    }
  }
};

/// Whether the brick's cells and their edges are all within the lattice, with no missing corner.
__device__ inline bool isAllUsable(const BrickJob& job, const Brick& brick) {
  const glm::ivec3 end = (brick.place + 1) * brickSize();
  const glm::ivec3 dims = job.usable.dims;
  return job.usable.complete == nullptr && end.x < dims.x && end.y < dims.y && end.z < dims.z;
}

/// In shared memory, one per warp.
struct BrickPlanes {
  uint2 rows[kHaloRows];

  /// `neighbour` is neighbourOf the lane's number modulo 8, and has `sides`.
  __device__ void load(const BrickJob& job, std::uint32_t neighbour, Sides sides) {
    const std::uint32_t uniform =
        job.brickCount + (sides == kHighSide ? kAllHighBrick : kAllLowBrick);
    const LaneWords<std::uint32_t> words{job.bits, sides == kBothSides ? neighbour : uniform};
    __syncwarp();
#pragma unroll
    for (int which = 0; which < kLaneRows; ++which) {
      if (laneHasRow(which))
        rows[laneRow(which).number()] = {words.own[which], words.following[which]};
    }
    __syncwarp();
  }

  /// Of the cells in a row. For one of the halo, the last rows stand in for those beyond.
  __device__ CornerPlanes<std::uint32_t> cornersAt(BrickRow row) const {
    const int nextY = row.y < kBrickSide ? 1 : 0;
    const int nextZ = row.z < kBrickSide ? kHaloSide : 0;
    CornerPlanes<std::uint32_t> planes;
#pragma unroll
    for (int side = 0; side < 4; ++side) {
      const uint2 words = rows[row.number() + (side & 1) * nextY + (side >> 1) * nextZ];
      planes.setRow(side, words.x, words.y);
    }
    return planes;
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

/// The edges that get vertices and the cells that get triangles, in the lane's first `Rows` rows.
template <int Rows>
struct LaneCut {
  EdgesAndCells<std::uint32_t> rows[Rows];

  __device__ LaneCut(const BrickJob& job, const Brick& brick, const BrickPlanes& planes) {
#pragma unroll
    for (int which = 0; which < Rows; ++which) {
      rows[which] = planes.cornersAt(laneRow(which)).cut({{~0U, ~0U, ~0U}, ~0U});
    }
    if (isAllUsable(job, brick)) return;
    // Not unrolled, since this is long and rare.
#pragma unroll 1
    for (int next = 0; next < Rows; ++next) {
      const auto usable = job.usable.at(laneRow(next).firstPoint(brick));
#pragma unroll
      for (int which = 0; which < Rows; ++which) {
        const std::uint32_t kept = allOrNone<std::uint32_t>(which != next);
        for (int axis = 0; axis < 3; ++axis) rows[which].edges[axis] &= usable.edges[axis] | kept;
        rows[which].cells &= usable.cells | kept;
      }
    }
  }
};

}  // namespace isoscope
