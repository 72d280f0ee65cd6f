#pragma once

#include "gpu/edge_groups.cuh"

// One lane per cell to look up its triangles, then one per triangle corner to find its vertex.
namespace isoscope {

/// In shared memory, one per warp.
struct TriangleLists {
  static constexpr int kCells = 512;

  // row << 5 | x
  std::uint16_t cells[kCells];
  // place << 12 | three edges
  std::uint32_t triangles[kLanes * kMaxCellTriangles];
};

namespace triangles {

__device__ const CaseTable kCases = kCaseTable;

// Lists the triangles of up to 32 cells, one per lane, and returns their number.
__device__ inline int list(const BrickPlanes& planes, TriangleLists& lists, int item, int cells) {
  CellCase cell;
  std::uint32_t place = 0;
  if (item < cells) {
    const int row = lists.cells[item] >> 5;
    const int x = lists.cells[item] & 31;
    cell = kCases.cases[planes.caseAt(row, x)];
    place = EdgeGroups::placeOfCell(row, x);
  }
  const WarpSum sum = sumOverWarp(cell.triangleCount());
#pragma unroll
  for (int index = 0; index < kMaxCellTriangles; ++index) {
    if (index < cell.triangleCount()) {
      lists.triangles[sum.before + index] = place << 12 | cell.triangle(index);
    }
  }
  return sum.total;
}

// What a lane needs to write corners. After three rounds it is at the same corner again.
struct CornerWriter {
  // Of the edge numbered lane % 16: a shuffle takes five bits, and an edge has four.
  int edgeOffset = EdgeGroups::offsetOfEdge(laneIndex() % 16 % kCellEdges);
  int triangle[3];
  int shift[3];

  __device__ explicit CornerWriter(bool insideIsHigh) {
#pragma unroll
    for (int round = 0; round < 3; ++round) {
      triangle[round] = (round * kLanes + laneIndex()) / 3;
      shift[round] = shiftOfCorner((round * kLanes + laneIndex()) % 3, insideIsHigh);
    }
  }

  __device__ void write(const EdgeGroups& groups, const std::uint32_t* listed, int count,
                        std::uint32_t* __restrict__ laneCorners) const {
#pragma unroll 1
    for (; count > 0; count -= kLanes, listed += kLanes, laneCorners += 3 * kLanes) {
#pragma unroll
      for (int round = 0; round < 3; ++round) {
        if (round * kLanes >= 3 * count) break;
        const bool isWanted = triangle[round] < count;
        const std::uint32_t edges = isWanted ? listed[triangle[round]] : 0;
        const std::uint32_t vertex = groups.vertexAt(
            (edges >> 12) + __shfl_sync(kAllLanes, edgeOffset, edges >> shift[round]));
        if (isWanted) laneCorners[round * kLanes] = vertex;
      }
    }
  }
};

}  // namespace triangles

/// `cells` are the lane's two words of cells that have triangles.
__device__ inline void writeTriangles(const BrickPlanes& planes, const EdgeGroups& groups,
                                      const std::uint32_t (&cells)[2], bool insideIsHigh,
                                      TriangleLists& lists, Triangle* first) {
  const WarpSum cellSum = sumOverWarp(__popc(cells[0]) + __popc(cells[1]));
  const triangles::CornerWriter writer{insideIsHigh};
  std::uint32_t* laneCorners = reinterpret_cast<std::uint32_t*>(first) + laneIndex();
  const int laneEnd = cellSum.before + __popc(cells[0]) + __popc(cells[1]);
  for (Batch batch; batch.end < cellSum.total;) {
    batch.advance(laneEnd, TriangleLists::kCells);
    if (batch.hasLane) {
      std::uint16_t* end = lists.cells + (laneEnd - batch.first);
      listBits(cells[0], laneRow(0).number() << 5, end - __popc(cells[1]));
      listBits(cells[1], laneRow(1).number() << 5, end);
    }
    __syncwarp();
    for (int firstCell = 0; firstCell < batch.size(); firstCell += kLanes) {
      const int count = triangles::list(planes, lists, firstCell + laneIndex(), batch.size());
      __syncwarp();
      writer.write(groups, lists.triangles, count, laneCorners);
      laneCorners += 3 * count;
      __syncwarp();
    }
  }
}

}  // namespace isoscope
