// Counts vertices and triangles from the bits alone.
#include "gpu/brick_list.cuh"
#include "gpu/brick_planes.cuh"
#include "gpu/cuda_device.hpp"

namespace isoscope {
namespace {

constexpr int kWarps = 8;

__global__ void __launch_bounds__(kListThreads) listBricksToMesh(BrickJob job) {
  const Brick brick = brickNumbered(blockIdx.x * kListThreads + threadIdx.x, job.bricks);
  if (brick.index < kBrickWords) {
    const std::size_t spare = std::size_t{job.brickCount} * kBrickWords + brick.index;
    job.bits[spare + kAllLowBrick * kBrickWords] = 0;
    job.bits[spare + kAllHighBrick * kBrickWords] = ~0U;
    job.wordVertices[spare] = {};
  }
  Sides sides = 0;
  if (brick.index < job.brickCount) {
#pragma unroll
    for (int corner = 0; corner < 8; ++corner) {
      sides |= job.sides[neighbourOf(brick, corner, job.bricks)];
    }
  }
  if (brick.index <= job.brickCount && sides != kBothSides) job.firsts[brick.index] = {};
  appendBrick(sides == kBothSides, brick, job.list, &job.tally->bricksToMesh);
}

__global__ void __launch_bounds__(kWarps* kLanes) count(const __grid_constant__ BrickJob job) {
  __shared__ BrickPlanes allPlanes[kWarps];
  BrickPlanes& planes = allPlanes[warpInBlock()];
  const std::uint32_t listed = job.tally->bricksToMesh;
  for (std::uint32_t item = warpInGrid(); item < listed; item += warpsInGrid()) {
    const Brick brick = job.list[item];
    const std::uint32_t neighbour = neighbourOf(brick, laneIndex() % 8, job.bricks);
    planes.load(job, neighbour, job.sides[neighbour]);
    const LaneCut<2> laneCut{job, brick, planes};

    struct alignas(8) {
      WordVertices words[2];
    } own;
    int vertices = 0;
    int triangles = 0;
#pragma unroll
    for (int which = 0; which < 2; ++which) {
      const auto& cut = laneCut.rows[which];
      const int alongY = __popc(cut.edges[1]);
      const int alongZ = __popc(cut.edges[2]);
      vertices += __popc(cut.edges[0]);
      own.words[which] = {static_cast<std::uint16_t>(vertices), static_cast<std::uint8_t>(alongY),
                          static_cast<std::uint8_t>(alongZ)};
      vertices += alongY + alongZ;
      triangles += planes.cornersAt(laneRow(which)).triangleCount(cut.cells);
    }
    // A brick has at most 6144 vertices and 10240 triangles, so one sum holds both.
    const WarpSum sum = sumOverWarp(vertices | triangles << 16);
    for (WordVertices& word : own.words) word.endOfX += sum.before & 0xFFFF;
    reinterpret_cast<decltype(own)*>(job.wordVertices +
                                     std::size_t{brick.index} * kBrickWords)[laneIndex()] = own;
    if (laneIndex() == 0) {
      job.firsts[brick.index] = {static_cast<std::uint64_t>(sum.total & 0xFFFF),
                                 static_cast<std::uint64_t>(sum.total >> 16)};
    }
  }
}

__global__ void report(BrickJob job, Tally* pinned) {
  Tally tally = *job.tally;
  tally.total = job.firsts[job.brickCount];
  *pinned = tally;
}

}  // namespace

void countBricks(const BrickJob& job) {
  const unsigned blocks = divideRoundingUp<unsigned>(job.brickCount + 1, kListThreads);
  listBricksToMesh<<<blocks, kListThreads, 0, cudaStream()>>>(job);
  checkLaunch("list bricks");
  count<<<blocksForAnyList(job, kWarps), kWarps * kLanes, 0, cudaStream()>>>(job);
  checkLaunch("count bricks");
}

void reportTally(const BrickJob& job, Tally* pinned) {
  report<<<1, 1, 0, cudaStream()>>>(job, pinned);
  checkLaunch("report counts");
}

}  // namespace isoscope
