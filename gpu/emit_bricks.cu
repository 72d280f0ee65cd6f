// Writes a brick's triangles, patch and vertices in one kernel. They share the brick's bits, and
// the triangles' arithmetic fills the time in which other warps wait for samples.
#include "gpu/brick_triangles.cuh"
#include "gpu/brick_vertices.cuh"
#include "gpu/cuda_device.hpp"

namespace isoscope {
namespace {

constexpr int kWarps = 2;  // a block stays until its slowest brick is done
// Caps the registers: left alone, the rare careful path would take twice as many for everyone.
constexpr int kBlocksPerMultiprocessor = 16;

struct WarpMemory {
  BrickPlanes planes;
  EdgeGroups groups;
  union {
    TriangleLists triangleLists;
    VertexList vertexList;
  };
};

// Around the cells that have triangles. `cells` are the lane's two words of them.
__device__ Patch patchAround(const std::uint32_t (&cells)[2], const Brick& brick,
                             const Lattice& lattice) {
  const BrickRow word = laneRow(0);
  const unsigned rows = (cells[0] != 0 ? 1 : 0) | (cells[1] != 0 ? 2 : 0);
  const unsigned xs = unionOverWarp(cells[0] | cells[1]);
  const unsigned ysAndZs = unionOverWarp(rows == 0 ? 0 : rows << word.y | 256 << word.z);
  const unsigned ys = ysAndZs & 255;
  const unsigned zs = ysAndZs >> 8;
  const auto positionOf = [&](glm::ivec3 within) {
    return glm::vec3{lattice.origin +
                     (brick.place * brickSize() + within - lattice.pad) * lattice.step};
  };
  // The vertices of caps lie a little outside their cells.
  const float slack = lattice.margin * static_cast<float>(lattice.step);
  return {positionOf(glm::ivec3{__ffs(xs), __ffs(ys), __ffs(zs)} - 1) - slack,
          positionOf(32 - glm::ivec3{__clz(xs), __clz(ys), __clz(zs)}) + slack,
          static_cast<float>(lattice.step) + slack};
}

template <class T>
__global__ void __launch_bounds__(kWarps* kLanes, kBlocksPerMultiprocessor)
    emit(const __grid_constant__ BrickJob job, const __grid_constant__ VertexPlacer<T> place,
         std::uint32_t listed, const __grid_constant__ MeshSpan mesh) {
  __shared__ WarpMemory memories[kWarps];
  WarpMemory& memory = memories[warpInBlock()];
  const std::uint32_t item = warpInGrid();
  if (item >= listed) return;
  const Brick brick = job.list[item];
  const std::uint32_t neighbour = neighbourOf(brick, laneIndex() % 8, job.bricks);
  const Sides sides = job.sides[neighbour];
  const MeshCounts before = job.firsts[neighbour];
  const MeshCounts after = job.firsts[neighbour + 1];
  const auto neighbourVertices = static_cast<int>(after.vertices - before.vertices);
  const MeshCounts first{__shfl_sync(kAllLanes, static_cast<std::uint32_t>(before.vertices), 0),
                         __shfl_sync(kAllLanes, before.triangles, 0)};
  const int vertices = __shfl_sync(kAllLanes, neighbourVertices, 0);
  const auto triangles =
      __shfl_sync(kAllLanes, static_cast<std::uint32_t>(after.triangles - before.triangles), 0);
  if (vertices == 0 && triangles == 0) {
    if (mesh.patches != nullptr && laneIndex() == 0) mesh.patches[item] = {};
    return;
  }
  const LaneWords<WordVertices> words{job.wordVertices,
                                      neighbourVertices > 0 ? neighbour : job.brickCount};
  memory.planes.load(job, neighbour, sides);
  const LaneCut<kLaneRows> cut{job, brick, memory.planes};
  memory.groups.fill(cut, words, static_cast<std::uint32_t>(before.vertices));

  const std::uint32_t cells[2] = {cut.rows[0].cells, cut.rows[1].cells};
  if (mesh.patches != nullptr) {
    Patch patch = patchAround(cells, brick, job.lattice);
    patch.firstTriangle = static_cast<std::uint32_t>(first.triangles);
    patch.triangleCount = triangles;
    if (laneIndex() == 0) mesh.patches[item] = patch;
  }
  writeTriangles(memory.planes, memory.groups, cells, job.level.insideIsHigh, memory.triangleLists,
                 mesh.triangles + first.triangles);
  Vertex* written = mesh.vertices + first.vertices;
  if (writeVertices(memory.groups, brick, place, static_cast<std::uint32_t>(first.vertices),
                    vertices, memory.vertexList, written)) {
    finishVertices(place, vertices, written);
  }
}

}  // namespace

void emitBricks(const BrickJob& job, std::uint32_t bricksToMesh, const MeshSpan& mesh) {
  visitSampleType(job.array.type, [&]<class T>(T) {
    emit<T><<<divideRoundingUp<unsigned>(bricksToMesh, kWarps), kWarps * kLanes, 0, cudaStream()>>>(
        job, VertexPlacer<T>{job.array, job.lattice, job.level}, bricksToMesh, mesh);
  });
  checkLaunch("write the mesh");
}

}  // namespace isoscope
