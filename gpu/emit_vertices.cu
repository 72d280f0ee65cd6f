// One lane per vertex, so that a warp's stores are contiguous.
#include "geometry/vertex_placer.hpp"
#include "gpu/brick_planes.cuh"
#include "gpu/cuda_device.hpp"

namespace isoscope {
namespace {

constexpr int kWarps = 2;  // a block stays until its slowest brick is done
// Caps the registers: left alone, the rare careful path would take twice as many for everyone.
constexpr int kBlocksPerMultiprocessor = 16;
constexpr int kBatch = 512;

struct WarpMemory {
  BrickPlanes planes;
  // axis << 11 | word << 5 | x
  std::uint16_t edges[kBatch];
};

template <class T>
__global__ void __launch_bounds__(kWarps* kLanes, kBlocksPerMultiprocessor)
    emit(const __grid_constant__ BrickJob job, const __grid_constant__ VertexPlacer<T> place,
         std::uint32_t listed, Vertex* __restrict__ vertices) {
  __shared__ WarpMemory memories[kWarps];
  WarpMemory& memory = memories[warpInBlock()];
  if (warpInGrid() >= listed) return;
  const Brick brick = job.list[warpInGrid()];
  const std::uint64_t first = job.firsts[brick.index].vertices;
  const int count = static_cast<int>(job.firsts[brick.index + 1].vertices - first);
  if (count == 0) return;
  const int laneFirst =
      job.wordVertices[std::size_t{brick.index} * kBrickWords + LaneWord{0}.index].first;
  memory.planes.load(job, brick);

  for (int done = 0; done < count; done += kBatch) {
    int next = laneFirst - done;
#pragma unroll
    for (int which = 0; which < 2; ++which) {
      const LaneWord word{which};
      const auto cut = memory.planes.cutAt(job, brick, word.y, word.z);
#pragma unroll
      for (int axis = 0; axis < 3; ++axis) {
        listBits(cut.edges[axis], axis << 11 | word.index << 5, next, memory.edges);
        next += __popc(cut.edges[axis]);
      }
    }
    __syncwarp();
    const auto pointOf = [&](int edge) {
      return brick.place * brickSize() + glm::ivec3{edge & 31, edge >> 5 & 7, edge >> 8 & 7};
    };
    // The few edges that need care get a loop of their own, so that this one makes no call.
    Vertex* batch = vertices + first + done;
    unsigned roundsLeft = 0;
    for (int round = 0; round * kLanes + laneIndex() < min(count - done, kBatch); ++round) {
      const int item = round * kLanes + laneIndex();
      const int edge = memory.edges[item];
      if (!place.quickly(pointOf(edge), edge >> 11, batch[item])) roundsLeft |= 1U << round;
    }
    for (; roundsLeft != 0; roundsLeft &= roundsLeft - 1) {
      const int item = (__ffs(roundsLeft) - 1) * kLanes + laneIndex();
      const int edge = memory.edges[item];
      batch[item] = place.carefully(pointOf(edge), edge >> 11);
    }
    __syncwarp();
  }
}

}  // namespace

void emitVertices(const BrickJob& job, std::uint32_t bricksToMesh, Vertex* vertices) {
  visitSampleType(job.array.type, [&]<class T>(T) {
    emit<T><<<divideRoundingUp<unsigned>(bricksToMesh, kWarps), kWarps * kLanes, 0, cudaStream()>>>(
        job, VertexPlacer<T>{job.array, job.lattice, job.level}, bricksToMesh, vertices);
  });
  checkLaunch("write vertices");
}

}  // namespace isoscope
