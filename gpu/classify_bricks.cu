// The only pass that reads whole bricks of samples. It leaves one bit of each.
#include "gpu/brick_list.cuh"
#include "gpu/cuda_device.hpp"

namespace isoscope {
namespace {

constexpr int kWarps = 8;

__global__ void __launch_bounds__(kListThreads) sortBricks(BrickJob job, BrickSorter sorter) {
  const Brick brick = brickNumbered(blockIdx.x * kListThreads + threadIdx.x, job.bricks);
  Sides sides = 0;
  if (brick.index < job.brickCount) job.sides[brick.index] = sides = sorter(brick.place);
  appendBrick(sides == kBothSides, brick, job.list, &job.tally->bricksToRead);
}

// One bit for each sample in 16 bytes: whether it reaches the threshold.
template <class T>
__device__ unsigned reachingIn(uint4 vector, T threshold) {
  const unsigned quads[4] = {vector.x, vector.y, vector.z, vector.w};
  unsigned bits = 0;
#pragma unroll
  for (int quad = 0; quad < 4; ++quad) {
    if constexpr (sizeof(T) == 1) {
      const unsigned limit = static_cast<std::uint8_t>(threshold) * 0x01010101U;
      const unsigned flags =
          std::is_signed_v<T> ? __vsetges4(quads[quad], limit) : __vsetgeu4(quads[quad], limit);
      bits |= __dp4a(flags, 0x08040201U, 0U) << 4 * quad;
    } else {
      bits |= unsigned{static_cast<T>(quads[quad]) >= threshold} << 2 * quad;
      bits |= unsigned{static_cast<T>(quads[quad] >> 16) >= threshold} << (2 * quad + 1);
    }
  }
  return bits;
}

template <class T>
struct BrickReader {
  const BrickJob& job;
  Samples<const T> samples;
  T threshold;

  // Narrow samples, 16 bytes a lane. The brick's rows are aligned and within the view.
  __device__ Sides readVectors(glm::ivec3 first, std::uint32_t* words) const {
    using Piece = std::conditional_t<sizeof(T) == 1, std::uint16_t, std::uint8_t>;
    constexpr int kPiecesPerWord = sizeof(std::uint32_t) / sizeof(Piece);
    constexpr int kRounds = kBrickWords * kPiecesPerWord / kLanes;
    const glm::ivec3 last = job.lattice.lastSample;
    uint4 vectors[kRounds];
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      const int word = (round * kLanes + laneIndex()) / kPiecesPerWord;
      const glm::ivec3 row{first.x, min(first.y + word % kBrickSide, last.y),
                           min(first.z + word / kBrickSide, last.z)};
      vectors[round] =
          __ldg(reinterpret_cast<const uint4*>(&samples[row]) + laneIndex() % kPiecesPerWord);
    }
    Sides sides = 0;
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      const auto piece = static_cast<Piece>(reachingIn(vectors[round], threshold) ^
                                            allOrNone<unsigned>(job.level.inverted));
      reinterpret_cast<Piece*>(words)[round * kLanes + laneIndex()] = piece;
      sides |= sidesIn(piece);
    }
    return sides;
  }

  // Any brick, one sample a lane. Wide samples keep the memory busy this way too.
  __device__ Sides readSamples(glm::ivec3 first, std::uint32_t* words) const {
    constexpr int kSlices = 2;  // of loads in flight
    const Lattice& lattice = job.lattice;
    const T* column = &samples[{lattice.sampleNear({first.x + laneIndex(), 0, 0}).x, 0, 0}];
    std::uint32_t own[2] = {};
    bool metMissing = false;
#pragma unroll 1
    for (int z = 0; z < kBrickSide; z += kSlices) {
      T values[kSlices * kBrickSide];
#pragma unroll
      for (int row = 0; row < kSlices * kBrickSide; ++row) {
        const glm::ivec3 sample =
            lattice.sampleNear(first + glm::ivec3{0, row % kBrickSide, z + row / kBrickSide});
        values[row] = __ldg(column + sample.y * samples.stride.y + sample.z * samples.stride.z);
      }
#pragma unroll
      for (int row = 0; row < kSlices * kBrickSide; ++row) {
        const unsigned word = __ballot_sync(kAllLanes, values[row] >= threshold);
        if (laneIndex() == (z * kBrickSide + row) / 2) own[row % 2] = word;
        metMissing |= isMissing(values[row]);
      }
    }
    if (metMissing) atomicOr(&job.tally->metMissing, 1);
#pragma unroll
    for (int which = 0; which < 2; ++which) {
      const int word = 2 * laneIndex() + which;
      own[which] = withPadding(own[which] ^ allOrNone<unsigned>(job.level.inverted), lattice,
                               first + glm::ivec3{0, word % kBrickSide, word / kBrickSide},
                               job.level.insideIsHigh);
    }
    reinterpret_cast<uint2*>(words)[laneIndex()] = {own[0], own[1]};
    return sidesIn(own[0]) | sidesIn(own[1]);
  }

  template <class Bits>
  __device__ static Sides sidesIn(Bits high) {
    return (high != 0 ? kHighSide : 0) | (static_cast<Bits>(~high) != 0 ? kLowSide : 0);
  }
};

template <class T>
__global__ void __launch_bounds__(kWarps* kLanes)
    classify(const __grid_constant__ BrickJob job, Samples<const T> samples, T threshold,
             bool onlyListed, bool rowsAreVectors) {
  const BrickReader<T> reader{job, samples, threshold};
  const std::uint32_t count = onlyListed ? job.tally->bricksToRead : job.brickCount;
  for (std::uint32_t item = warpInGrid(); item < count; item += warpsInGrid()) {
    const Brick brick = onlyListed ? job.list[item] : brickNumbered(item, job.bricks);
    const glm::ivec3 first = brick.place * brickSize();
    std::uint32_t* words = job.bits + std::size_t{brick.index} * kBrickWords;
    Sides sides = 0;
    if constexpr (sizeof(T) <= 2) {
      if (rowsAreVectors && first.x + kBrickWidth <= job.lattice.dims.x) {
        sides = reader.readVectors(first, words);
      }
    }
    if (sides == 0) sides = reader.readSamples(first, words);
    sides = (__any_sync(kAllLanes, sides & kLowSide) ? kLowSide : 0) |
            (__any_sync(kAllLanes, sides & kHighSide) ? kHighSide : 0);
    if (laneIndex() == 0) job.sides[brick.index] = sides;
  }
}

}  // namespace

void classifyBricks(const BrickJob& job, const std::optional<BrickSorter>& sorter) {
  if (sorter) {
    const unsigned blocks = divideRoundingUp<unsigned>(job.brickCount, kListThreads);
    sortBricks<<<blocks, kListThreads, 0, cudaStream()>>>(job, *sorter);
    checkLaunch("sort bricks");
  }
  visitSampleType(job.array.type, [&]<class T>(T) {
    const auto samples = job.lattice.samplesOf<T>(job.array);
    const bool rowsAreVectors = job.lattice.step == 1 && job.lattice.pad == 0 &&
                                reinterpret_cast<std::uintptr_t>(samples.first) % 16 == 0 &&
                                samples.stride.y * sizeof(T) % 16 == 0;
    classify<T><<<blocksForAnyList(job, kWarps), kWarps * kLanes, 0, cudaStream()>>>(
        job, samples, static_cast<T>(job.level.threshold), sorter.has_value(), rowsAreVectors);
  });
  checkLaunch("classify bricks");
}

}  // namespace isoscope
