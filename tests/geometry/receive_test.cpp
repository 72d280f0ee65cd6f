// A volume that arrives in pieces is the volume that is uploaded whole.
#include "geometry/receive.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <cstring>
#include <latch>
#include <numeric>

#include "cpu/cpu_backend.hpp"
#include "cpu/cpu_value_counts.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {
namespace {

// Two slabs, neither of whole pieces; no axis is of whole bricks, and rows need padding.
constexpr glm::ivec3 kTwoSlabs{333, 301, 339};

VolumeStream streamOf(const Volume& volume, bool skips) {
  const auto newCursor = [&volume]() -> VolumeStream::Cursor {
    return
        [&volume, reached = std::size_t{0}](std::uint64_t first, std::span<std::byte> out) mutable {
          const std::size_t place = first * bytesPerSample(volume.info.type);
          EXPECT_GE(place, reached);
          reached = place + out.size();
          std::memcpy(out.data(), &volume.bytes[place], out.size());
        };
  };
  VolumeStream stream{volume.info, newCursor()};
  if (skips) stream.anotherCursor = newCursor;
  return stream;
}

// A flat background, and noise in a shell that takes in both signs and the type's ends.
template <class T>
Volume noisyShell(glm::ivec3 dims) {
  std::uint32_t state = 1;
  Volume volume = volumeOf<T>(dims, [&](glm::ivec3 at) {
    const glm::ivec3 from = 2 * at - dims;
    const int squared = from.x * from.x + from.y * from.y + from.z * from.z;
    if (std::abs(squared - dims.z * dims.z) > dims.z) return 7;
    state = state * 1664525 + 1013904223;
    return static_cast<int>(state) >> 12;
  });
  volume.info.scale = {-0.5, 3};
  return volume;
}

auto tied(const Statistics& of) {
  return std::tie(of.min, of.max, of.mean, of.finite, of.nonFinite, of.missing, of.histogram.low,
                  of.histogram.high, of.histogram.counts);
}

bool holdsTheSamplesOf(const ResidentVolume& resident, const Volume& volume) {
  const Volume held = resident.download();
  return std::memcmp(held.bytes.data(), volume.bytes.data(), volume.bytes.size()) == 0;
}

// Sample by sample.
template <class T>
Statistics plainStatisticsOf(const Volume& volume) {
  const auto samples = volume.samples<T>();
  const ValueScale scale = volume.info.scale;
  const auto [min, max] = std::ranges::minmax(samples);
  const auto count = [&](const HistogramBins& bins) {
    std::vector<std::uint64_t> counts(bins.count);
    for (const T sample : samples) {
      if (const int bin = bins.binOf(sample); bin >= 0) ++counts[bin];
    }
    return counts;
  };
  const double sum = std::accumulate(samples.begin(), samples.end(), 0.0);
  return {.min = std::min(scale.toReal(min), scale.toReal(max)),
          .max = std::max(scale.toReal(min), scale.toReal(max)),
          .mean = scale.toReal(sum / static_cast<double>(samples.size())),
          .finite = samples.size(),
          .histogram = histogramOf(min, max, std::is_integral_v<T>, scale, count)};
}

TEST_P(OnEachBackend, ReceivesEveryTypeAndShapeWithExactStatistics) {
  for (const SampleType type : kSampleTypes) {
    for (const glm::ivec3 dims : {glm::ivec3{1, 1, 1}, {3, 40, 41}, {65, 50, 47}}) {
      visitSampleType(type, [&]<class T>(T) {
        const Volume volume = noisyShell<T>(dims);
        Progress progress;
        const SurveyedVolume received = backend().receive(streamOf(volume, true), progress);
        EXPECT_TRUE(holdsTheSamplesOf(*received.volume, volume));
        EXPECT_EQ(tied(received.statistics), tied(plainStatisticsOf<T>(volume)))
            << nameOf(type) << " " << formatDims(dims);
      });
    }
  }
}

TEST_P(OnEachBackend, ReceivesSeveralSlabsFromOneReaderOrMany) {
  const auto check = [&](const Volume& volume, bool skips) {
    Progress progress;
    const SurveyedVolume received = backend().receive(streamOf(volume, skips), progress);
    const auto uploaded = backend().upload(copyOf(volume));
    const Level level{volume.info.scale.toReal(50)};
    const MeshCounts withoutSkipping = extract(*uploaded, level).counts();
    EXPECT_GT(withoutSkipping.triangles, 0);
    EXPECT_EQ(extract(*received.volume, level).counts(), withoutSkipping);
    EXPECT_EQ(tied(received.statistics), tied(uploaded->survey(progress)));
    EXPECT_TRUE(holdsTheSamplesOf(*received.volume, volume));
  };
  check(noisyShell<std::uint8_t>(kTwoSlabs), false);
  check(noisyShell<std::int16_t>(kTwoSlabs), true);
  check(noisyShell<float>(kTwoSlabs), true);
}

TEST_P(OnEachBackend, ReceivingEndsWithAReadersErrorOrACancel) {
  const auto receive = [&](const std::function<void(Progress&)>& nearTheEnd) {
    Progress progress;
    VolumeStream::Cursor cursor = [&](std::uint64_t first, std::span<std::byte> out) {
      std::ranges::fill(out, std::byte{0});
      if (first > 20'000'000) nearTheEnd(progress);
    };
    backend().receive({{.grid = {.dims = kTwoSlabs}}, cursor, [&] { return cursor; }}, progress);
  };
  EXPECT_THROW(receive([](Progress& /*progress*/) { throw InputError("damaged"); }), InputError);
  EXPECT_THROW(receive([](Progress& progress) { progress.cancel(); }), Cancelled);
}

// The CPU with CUDA's layout.
struct PaddingExecutor : CpuExecutor {
  static std::int64_t rowLength(int width, SampleType /*type*/) { return width / 16 * 16 + 16; }
};

TEST(Receive, StagesPiecesIntoPaddedRows) {
  const Volume volume = noisyShell<std::int8_t>(kTwoSlabs);
  Progress progress;
  const auto received =
      receiveThrough<PaddingExecutor, HostMemory>(streamOf(volume, true), progress);
  EXPECT_TRUE(holdsTheSamplesOf(*received.volume, volume));
  EXPECT_EQ(tied(received.statistics), tied(plainStatisticsOf<std::int8_t>(volume)));
}

TEST(Relay, FollowsWhileFetchingButNeverPassesAGap) {
  std::atomic<int> followed = 0;
  std::latch firstFollowed{1};
  std::latch laterFetched{3};
  std::latch secondFollowed{1};
  const auto fetch = [&](int /*fetcher*/, std::int64_t piece) {
    if (piece == 2) {
      firstFollowed.wait();
      laterFetched.wait();
      EXPECT_EQ(followed, 1);
    }
    if (piece >= 3 && piece <= 5) laterFetched.count_down();
    if (piece == 6) secondFollowed.wait();
  };
  const auto follow = [&] { (++followed == 1 ? firstFollowed : secondFollowed).count_down(); };
  Relay{7, 2, fetch, {2, 4, 7}, follow}.run();
  EXPECT_EQ(followed, 2);
}

TEST(Relay, TheFollowersErrorIsThrown) {
  std::latch failing{1};
  const auto fetch = [&](int /*fetcher*/, std::int64_t piece) {
    if (piece > 0) failing.wait();
  };
  const auto follow = [&] {
    failing.count_down();
    throw DeviceError("lost");
  };
  EXPECT_THROW((Relay{9, 3, fetch, {1, 2}, follow}.run()), DeviceError);
}

}  // namespace
}  // namespace isoscope::test
