// What only scan and histopyramid have: unwelded output, wide sums and their own scratch memory.
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <string>

#include "core/error.hpp"
#include "geometry/cell_cases.hpp"
#include "tests/geometry/backend_test.hpp"
#include "tests/support/cpu_mesh.hpp"

namespace isoscope::test {
namespace {

// Whether `unwelded` has the triangles of `welded` in the same order, each with its own vertices.
testing::AssertionResult isUnweldedForm(const Mesh& unwelded, const Mesh& welded) {
  const std::size_t triangles = welded.triangles.size();
  if (unwelded.counts() != MeshCounts{3 * triangles, triangles}) {
    return testing::AssertionFailure() << "the counts differ";
  }
  for (std::size_t index = 0; index < 3 * triangles; ++index) {
    const Vertex& shared = welded.vertices[welded.triangles[index / 3].corners[index % 3]];
    using Bits = std::array<std::uint32_t, 4>;
    if (unwelded.triangles[index / 3].corners[index % 3] != index ||
        std::bit_cast<Bits>(unwelded.vertices[index]) != std::bit_cast<Bits>(shared)) {
      return testing::AssertionFailure() << "corner " << index << " differs";
    }
  }
  return testing::AssertionSuccess();
}

// Whole numbers from 0 to 9, and in a floating-point type some NaNs and infinities.
Volume roughVolume(SampleType type, glm::ivec3 dims, std::mt19937& random) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::array odd{std::nan(""), kInfinity, -kInfinity};
  return visitSampleType(type, [&]<class T>(T) {
    return volumeOf<T>(dims, [&](glm::ivec3 /*at*/) {
      const bool isOdd = !isInteger(type) && random() % 16 == 0;
      return isOdd ? odd.at(random() % 3) : static_cast<double>(random() % 10);
    });
  });
}

// Repeats a block of 2×2×2 samples, which are the bits of `pattern`.
Volume tiledVolume(glm::ivec3 dims, int pattern) {
  Volume volume = Volume::allocate({.grid = {.dims = dims}, .type = SampleType::UInt8});
  const auto rows = volumeOf<std::uint8_t>(
      {dims.x, 2, 2}, [&](glm::ivec3 at) { return pattern >> placeInBlock(at) & 1; });
  for (int z = 0; z < dims.z; ++z) {
    for (int y = 0; y < dims.y; ++y) {
      std::memcpy(&volume.bytes[flatIndex({0, y, z}, dims)],
                  &rows.bytes[flatIndex({0, y % 2, z % 2}, rows.info.grid.dims)], dims.x);
    }
  }
  return volume;
}

constexpr int kCheckerboard = 0b10010110;

// Mirroring a case keeps its count, so a volume that repeats this one has five in every cell.
int fullestCase() {
  const auto* found = std::ranges::max_element(kCaseTable.cases, {}, &CellCase::triangleCount);
  return static_cast<int>(found - kCaseTable.cases);
}

// Has no memory, and so takes a mesh of any size.
class CountingSink final : public MeshSink {
  void provide(MeshCounts /*counts*/, std::uint32_t /*patches*/, const Writer& /*write*/) override {
  }
};

TEST_P(OnEachClassic, RandomViewsAreTheSameWeldedUnweldedAndByBitplane) {
  const auto unwelding = backend().makeExtractor(kind(), Welding::Optional);
  std::mt19937 random{11};
  const auto upTo = [&](int most) { return static_cast<int>(random() % (most + 1)); };
  const auto eachUpTo = [&](int most) { return glm::ivec3{upTo(most), upTo(most), upTo(most)}; };
  std::size_t triangles = 0;
  for (unsigned round = 0; round < 160; ++round) {
    const glm::ivec3 dims = 5 + eachUpTo(17);
    Volume volume = roughVolume(kSampleTypes.at(round % kSampleTypes.size()), dims, random);
    volume.info.scale = upTo(1) == 0 ? ValueScale{} : ValueScale{-2, 30};
    const View view{.begin = eachUpTo(2),
                    .end = dims - eachUpTo(2),
                    .step = std::max(1, upTo(3)),
                    .padded = upTo(1) == 0,
                    .offset = eachUpTo(100)};
    const Level level{volume.info.scale.toReal(upTo(18) / 2.0),
                      upTo(1) == 0 ? Inside::Above : Inside::Below};
    const auto resident = backend().upload(copyOf(volume));
    const Mesh welded = extract(*resident, level, view);
    ASSERT_TRUE(isSameSurface(welded, meshOnCpu(volume, level, view))) << round;
    ASSERT_TRUE(isUnweldedForm(extractWith(*unwelding, *resident, level, view), welded)) << round;
    triangles += welded.triangles.size();
  }
  EXPECT_GT(triangles, 100000);
}

// A full cube of 4 cells a side overflows 8 bits, and one of 32 overflows 16.
TEST_P(OnEachClassic, TheFullestVolumesOverflowNoSum) {
  const auto unwelding = backend().makeExtractor(kind(), Welding::Optional);
  for (const auto& [pattern, perCell] : {std::pair{kCheckerboard, 4}, {fullestCase(), 5}}) {
    for (const int cells : {2, 4, 5, 16, 33}) {
      const Volume volume = tiledVolume(glm::ivec3{cells + 1}, pattern);
      const auto resident = backend().upload(copyOf(volume));
      const Mesh welded = extract(*resident, {0.5});
      ASSERT_EQ(welded.triangles.size(), perCell * cells * cells * cells);
      EXPECT_TRUE(isSameSurface(welded, meshOnCpu(volume, {0.5}))) << cells;
      EXPECT_TRUE(isUnweldedForm(extractWith(*unwelding, *resident, {0.5}), welded)) << cells;
    }
  }
}

// The cubes around these would take 64 GiB and more at a byte a cell.
TEST_P(OnEachClassic, FlatAndLongVolumesNeedNoCube) {
  constexpr int kLongest = kMaxSamplesPerAxis;
  for (const glm::ivec3 dims :
       {glm::ivec3{2049, 2049, 3}, {kLongest, 2, 2}, {2, kLongest, 2}, {2, 2, kLongest}}) {
    // Lone samples, from the last one back. With caps, each makes an octahedron.
    Volume volume = tiledVolume(dims, 0);
    std::uint64_t lone = 0;
    for (auto index = std::ssize(volume.bytes) - 1; index >= 0; index -= 9973, ++lone) {
      volume.bytes[index] = std::byte{1};
    }
    const Mesh mesh = extract(*backend().upload(std::move(volume)), {0.5}, capped(dims));
    ASSERT_TRUE(isClosed(mesh)) << formatDims(dims);
    EXPECT_EQ(mesh.counts(), (MeshCounts{6 * lone, 8 * lone}));
    EXPECT_EQ(boundsOf(mesh).high, glm::dvec3{dims - 1});
  }
}

// A billion full cells take a CPU too long.
class OnEachCudaClassic : public OnEachBackend {};
INSTANTIATE_TEST_SUITE_P(Backend, OnEachCudaClassic,
                         testing::Values("cuda_scan", "cuda_histopyramid"), nameOfInstance);

TEST_P(OnEachCudaClassic, CountsPast32BitsAndRefusesOnlyWhatIndicesCannotReach) {
  constexpr std::uint64_t kCells = 1030;
  const glm::ivec3 dims{kCells + 1};
  const auto volume = backend().upload(tiledVolume(dims, fullestCase()));
  CountingSink sink;
  const auto count = [&](ExtractorKind extractor, Welding welding) {
    return backend()
        .makeExtractor(extractor, welding)
        ->extract(*volume, View::whole(dims), {0.5}, sink, Progress{});
  };
  const MeshCounts counts = count(kind(), Welding::Needed);
  EXPECT_EQ(counts.triangles, 5 * kCells * kCells * kCells);
  EXPECT_EQ(counts, count(ExtractorKind::Bitplane, Welding::Needed));
  EXPECT_THROW(count(kind(), Welding::Optional), LimitError);
}

TEST_P(OnEachClassic, StopsBetweenCountingAndEmittingAndCarriesOn) {
  struct CancellingSink final : MeshSink {
    Progress progress;
    ResidentMesh* mesh = nullptr;
    void provide(MeshCounts counts, std::uint32_t /*patches*/, const Writer& write) override {
      progress.cancel();
      mesh->fill(counts, write);
    }
  };
  const auto volume = backend().upload(ball({9, 9, 9}, {4, 4, 4}, 3));
  const auto mesh = backend().makeMesh();
  for (const Welding welding : {Welding::Needed, Welding::Optional}) {
    const auto extractor = backend().makeExtractor(kind(), welding);
    const Mesh before = extractWith(*extractor, *volume, {0});
    CancellingSink sink;
    sink.mesh = mesh.get();
    EXPECT_THROW(extractor->extract(*volume, View::whole({9, 9, 9}), {1}, sink, sink.progress),
                 Cancelled);
    EXPECT_TRUE(isSameSurface(extractWith(*extractor, *volume, {0}), before));
  }
}

TEST_P(OnEachClassic, NamesItsStages) {
  const auto extractor = backend().makeExtractor(kind(), Welding::Optional);
  StageTimes times;
  extractor->timeStages(&times);
  extractWith(*extractor, *backend().upload(ball({9, 9, 9}, {4, 4, 4}, 3)), {0});
  std::string names;
  for (const StageTime& stage : times) names += std::string{stage.name} + ' ';
  EXPECT_EQ(names, kind() == ExtractorKind::Scan ? "classify count scan compact emit "
                                                 : "classify pyramid emit ");
}

}  // namespace
}  // namespace isoscope::test
