// One lane per cell to look up its triangles, then one per triangle corner to find its vertex:
// the first vertex of the edge's word and axis, plus a count of the bits before the edge's.
#include "gpu/brick_planes.cuh"
#include "gpu/cuda_device.hpp"

namespace isoscope {
namespace {

constexpr int kWarps = 2;  // a block stays until its slowest brick is done
constexpr int kBatch = 256;

__device__ const CaseTable kCases = kCaseTable;

// The edges of one word along one axis.
struct alignas(8) EdgeGroup {
  std::uint32_t mask;
  std::uint32_t firstVertex;
};

// A group is numbered axis * kHaloRows + row. The y and z groups of the following words come next,
// for the edges at x = 32.
constexpr int kToFollowingWord = 2 * kHaloRows;

// A place is group << 6 | x. Adding an edge's offset to a cell's place gives the edge's.
constexpr int kGroupShift = 6;

struct WarpMemory {
  BrickPlanes planes;
  EdgeGroup groups[3 * kHaloRows + kToFollowingWord];
  std::uint16_t cells[kBatch];
  // place << 12 | three edges
  std::uint32_t triangles[kLanes * kMaxCellTriangles];
};

__device__ int offsetOfEdge(int edge) {
  const glm::ivec3 start = cornerOffset(startOfEdge(edge));
  return (axisOfEdge(edge) * kHaloRows + start.y + kHaloSide * start.z) << kGroupShift | start.x;
}

__device__ void findGroups(const BrickJob& job, const Brick& brick, WarpMemory& memory) {
  const std::uint32_t neighbour = memory.planes.neighbours[laneIndex() % 8];
  const auto neighbourFirst = static_cast<std::uint32_t>(job.firsts[neighbour].vertices);
  const unsigned haveVertices = __ballot_sync(
      kAllLanes, static_cast<std::uint32_t>(job.firsts[neighbour + 1].vertices) != neighbourFirst);
#pragma unroll
  for (int first = 0; first < kHaloRows; first += kLanes) {
    const int row = min(first + laneIndex(), kHaloRows - 1);
    const HaloRow halo{row};
    const auto cut = memory.planes.cutAt(job, brick, halo.y, halo.z);
#pragma unroll
    for (int following = 0; following < 2; ++following) {
      const int corner = halo.corner() + following;
      WordVertices word{};
      if ((haveVertices >> corner & 1) != 0) {
        word = job.wordVertices[std::size_t{memory.planes.neighbours[corner]} * kBrickWords +
                                halo.word()];
      }
      const std::uint32_t alongX = __shfl_sync(kAllLanes, neighbourFirst, corner) + word.first;
      if (first + laneIndex() >= kHaloRows) continue;
      EdgeGroup* groups = memory.groups + row + following * kToFollowingWord;
      if (following == 0) groups[0] = {cut.edges[0], alongX};
      groups[kHaloRows] = {cut.edges[1], alongX + word.alongX};
      groups[2 * kHaloRows] = {cut.edges[2], alongX + word.alongX + word.alongY};
    }
  }
}

// Lists the triangles of up to 32 cells, one per lane, and returns their number.
__device__ int listTriangles(WarpMemory& memory, int item, int cellCount) {
  CellCase cell;
  std::uint32_t place = 0;
  if (item < cellCount) {
    place = memory.cells[item];
    cell = kCases.cases[memory.planes.caseAt(place >> kGroupShift, place & 31)];
  }
  const WarpSum sum = sumOverWarp(cell.triangleCount());
#pragma unroll
  for (int index = 0; index < kMaxCellTriangles; ++index) {
    if (index < cell.triangleCount()) {
      memory.triangles[sum.before + index] = place << 12 | cell.triangle(index);
    }
  }
  return sum.total;
}

// `edgeOffset` is offsetOfEdge(lane), for the first twelve lanes.
__device__ void writeCorners(const WarpMemory& memory, int triangles, int edgeOffset,
                             bool insideIsHigh, std::uint32_t* __restrict__ corners) {
  // After three rounds a lane is at the same corner of a triangle again.
  for (int first = 0; first < triangles; first += kLanes) {
#pragma unroll
    for (int round = 0; round < 3; ++round) {
      if (3 * first + round * kLanes >= 3 * triangles) break;
      const int corner = round * kLanes + laneIndex();
      const int index = first + corner / 3;
      const std::uint32_t triangle = memory.triangles[min(index, triangles - 1)];
      const int edge = triangle >> shiftOfCorner(corner % 3, insideIsHigh) & 15;
      const int place = (triangle >> 12) + __shfl_sync(kAllLanes, edgeOffset, edge);
      const EdgeGroup group =
          memory.groups[(place >> kGroupShift) + ((place & 32) != 0 ? kToFollowingWord : 0)];
      const std::uint32_t before = group.mask & ~(~0U << (place & 31));
      if (index < triangles) corners[3 * first + corner] = group.firstVertex + __popc(before);
    }
  }
}

__global__ void __launch_bounds__(kWarps* kLanes)
    emit(const __grid_constant__ BrickJob job, std::uint32_t listed, Triangle* triangles) {
  __shared__ WarpMemory memories[kWarps];
  WarpMemory& memory = memories[warpInBlock()];
  if (warpInGrid() >= listed) return;
  const Brick brick = job.list[warpInGrid()];
  const std::uint64_t first = job.firsts[brick.index].triangles;
  if (job.firsts[brick.index + 1].triangles == first) return;
  memory.planes.load(job, brick);
  findGroups(job, brick, memory);

  const LaneWord words[2] = {LaneWord{0}, LaneWord{1}};
  const std::uint32_t cells[2] = {memory.planes.cutAt(job, brick, words[0].y, words[0].z).cells,
                                  memory.planes.cutAt(job, brick, words[1].y, words[1].z).cells};
  const WarpSum cellSum = sumOverWarp(__popc(cells[0]) + __popc(cells[1]));
  const int edgeOffset = offsetOfEdge(laneIndex() % kCellEdges);
  std::uint32_t* corners = triangles[first].corners;

  for (int done = 0; done < cellSum.total; done += kBatch) {
    listBits(cells[0], rowOfWord(words[0].index) << kGroupShift, cellSum.before - done,
             memory.cells);
    listBits(cells[1], rowOfWord(words[1].index) << kGroupShift,
             cellSum.before - done + __popc(cells[0]), memory.cells);
    __syncwarp();
    const int batch = min(cellSum.total - done, kBatch);
    for (int firstCell = 0; firstCell < batch; firstCell += kLanes) {
      const int count = listTriangles(memory, firstCell + laneIndex(), batch);
      __syncwarp();
      writeCorners(memory, count, edgeOffset, job.level.insideIsHigh, corners);
      corners += 3 * count;
      __syncwarp();
    }
  }
}

}  // namespace

void emitTriangles(const BrickJob& job, std::uint32_t bricksToMesh, Triangle* triangles) {
  emit<<<divideRoundingUp<unsigned>(bricksToMesh, kWarps), kWarps * kLanes, 0, cudaStream()>>>(
      job, bricksToMesh, triangles);
  checkLaunch("write triangles");
}

}  // namespace isoscope
