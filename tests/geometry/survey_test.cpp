// Statistics, the first level, and volumes that a backend computes.
#include <cmath>
#include <numbers>
#include <numeric>

#include "field/fullerene.hpp"
#include "geometry/first_level.hpp"
#include "tests/geometry/backend_test.hpp"
#include "tests/support/fields.hpp"

namespace isoscope::test {
namespace {

Statistics surveyOf(const Backend& backend, Volume volume) {
  Progress progress;
  return backend.upload(std::move(volume))->survey(progress);
}

// A ball of `object` in `background`, with Gaussian noise.
Volume noisyBall(double background, double object, double deviation, double radius = 15) {
  std::mt19937 random{1};
  std::normal_distribution<double> gauss{0, deviation};
  return volumeOf({50, 50, 50}, [&](glm::ivec3 at) {
    return (glm::length(glm::dvec3{at - 25}) < radius ? object : background) + gauss(random);
  });
}

TEST_P(OnEachBackend, StatisticsAreInRealUnits) {
  Volume volume =
      volumeOf<std::int16_t>({37, 9, 10}, [](glm::ivec3 at) { return at.z == 0 ? -5 : 5; });
  volume.info.scale = {-2, 100};
  const Statistics statistics = surveyOf(backend(), std::move(volume));
  EXPECT_EQ(statistics.min, 90);
  EXPECT_EQ(statistics.max, 110);
  EXPECT_EQ(statistics.mean, 92);
  EXPECT_EQ(statistics.histogram.low, 89);
  EXPECT_EQ(statistics.histogram.high, 111);
  EXPECT_EQ(statistics.histogram.counts,
            (std::vector<std::uint64_t>{37 * 9 * 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 37 * 9}));
}

TEST_P(OnEachBackend, StatisticsCountWhatIsNotFinite) {
  Volume volume = noise<double>({40, 9, 9}, 1, 2, 4);
  const auto samples = volume.samples<double>();
  samples[0] = samples[100] = std::nan("");
  samples[200] = -HUGE_VAL;
  const Statistics statistics = surveyOf(backend(), std::move(volume));
  EXPECT_EQ(statistics.nonFinite, 3);
  EXPECT_EQ(statistics.missing, 2);
  EXPECT_EQ(statistics.min, 2);
  EXPECT_NEAR(statistics.mean, 3, 0.05);
  const auto& counts = statistics.histogram.counts;
  EXPECT_EQ(std::reduce(counts.begin(), counts.end()), 40 * 9 * 9 - 3);

  const Statistics none = surveyOf(backend(), volumeOf({3, 3, 3}, [](auto) { return NAN; }));
  EXPECT_EQ(none.finite, 0);
  EXPECT_EQ(firstLevel(none), 0);
}

TEST_P(OnEachBackend, FirstLevelSplitsObjectFromBackground) {
  EXPECT_NEAR(firstLevel(surveyOf(backend(), noisyBall(-1000, 40, 30))), -480, 200);
  EXPECT_EQ(firstLevel(surveyOf(backend(), noise<std::uint8_t>({9, 9, 9}, 1, 0, 1))), 0.5);
  const auto mask = volumeOf<std::uint8_t>({9, 9, 9}, [](auto at) { return at.x > 6 ? 255 : 0; });
  EXPECT_EQ(firstLevel(surveyOf(backend(), copyOf(mask))), 127.5);
}

TEST_P(OnEachBackend, FirstLevelIgnoresAnOutlierButNotALoneObject) {
  for (const float outlier : {1e6F, 3e38F, -1e30F}) {
    Volume volume = noisyBall(10, 20, 0.5);
    volume.samples<float>()[7] = outlier;
    EXPECT_NEAR(firstLevel(surveyOf(backend(), std::move(volume))), 15, 2) << outlier;
  }
  const auto dot = volumeOf({50, 50, 50}, [](auto at) { return at == glm::ivec3{9} ? 8 : 0; });
  EXPECT_NEAR(firstLevel(surveyOf(backend(), copyOf(dot))), 4, 0.1);
}

TEST_P(OnEachBackend, FirstLevelIgnoresAFillValueButNotAZeroBackground) {
  for (const float fill : {-3024.0F, -9999.0F, 9.97e36F, -3.4e38F}) {
    Volume volume = noisyBall(-1000, 40, 30);
    std::ranges::fill(volume.samples<float>().first(30000), fill);
    const Statistics statistics = surveyOf(backend(), std::move(volume));
    EXPECT_NEAR(firstLevel(statistics), -480, 200) << fill;
    EXPECT_EQ(fill < 0 ? statistics.min : statistics.max, fill);
  }
  Volume masked = noisyBall(500, 500, 20);
  std::ranges::fill(masked.samples<float>().first(90000), 0.0F);
  EXPECT_NEAR(firstLevel(surveyOf(backend(), std::move(masked))), 200, 100);
}

TEST_P(OnEachBackend, FirstLevelOfASignedDistanceIsZero) {
  EXPECT_EQ(firstLevel(surveyOf(backend(), ball({64, 64, 64}, {31.2, 31.7, 32.4}, 19))), 0);
}

TEST_P(OnEachBackend, FirstLevelClearsTheNoiseAroundZero) {
  const Statistics statistics = surveyOf(backend(), noisyBall(0, 8, 1, 6));
  EXPECT_GT(firstLevel(statistics), 2.5);
  EXPECT_LT(firstLevel(statistics), 8);
  EXPECT_EQ(usualInside(-3, statistics), Inside::Below);
  EXPECT_EQ(usualInside(3, statistics), Inside::Above);
  EXPECT_EQ(usualInside(-500, surveyOf(backend(), noisyBall(-1000, 40, 30))), Inside::Above);
}

TEST_P(OnEachBackend, FieldsFollowTheirFormulas) {
  const glm::ivec3 dims{21, 11, 6};
  const Volume tangle = evaluate(presetAt("tangle", dims))->download();
  const Volume gyroid = evaluate(presetAt("gyroid", dims))->download();
  EXPECT_EQ(tangle.info.grid.bounds(), (Box{{-1, -1, -1}, {1, 1, 1}}));
  for (int index = 0; index < countOf(dims); ++index) {
    const glm::dvec3 point =
        glm::dvec3{coordinatesOf(index, dims)} * 2.0 / glm::dvec3{dims - 1} - 1.0;
    double quartics = 0;
    double waves = 0;
    for (int axis = 0; axis < 3; ++axis) {
      quartics += std::pow(3 * point[axis], 4) - 5 * std::pow(3 * point[axis], 2);
      waves += std::sin(2 * std::numbers::pi * point[axis]) *
               std::cos(2 * std::numbers::pi * point[(axis + 1) % 3]);
    }
    ASSERT_NEAR(tangle.samples<float>()[index], 0.2 * (quartics + 11.8) + 0.5, 1e-5);
    ASSERT_NEAR(gyroid.samples<float>()[index], waves, 2e-6);
  }
}

TEST_P(OnEachExtractor, TangleGrowsFromEightBlobsToFiveHandles) {
  const auto tangle = evaluate(presetAt("tangle", glm::ivec3{64}));
  const Mesh blobs = extract(*tangle, {0.2, Inside::Below});
  ASSERT_TRUE(isClosed(blobs));
  EXPECT_EQ(blobs.vertices.size() - blobs.triangles.size() / 2, 8 * 2);  // Euler: 2 a sphere
  const Mesh joined = extract(*tangle, {0.5, Inside::Below});
  ASSERT_TRUE(isClosed(joined));
  EXPECT_EQ(genusOf(joined), 5);
}

TEST_P(OnEachBackend, FullereneIsACageWith32Windows) {
  const Mesh mesh = extract(fullereneDensity(), {kFullereneLevel});
  ASSERT_TRUE(isClosed(mesh));
  EXPECT_EQ(genusOf(mesh), 31);
}

TEST_P(OnEachBackend, ResamplesAndQuantises) {
  const auto ramp = backend().upload(
      volumeOf<std::int16_t>({3, 2, 5}, [](auto at) { return 40 * at.x - 8 * at.y + 2 * at.z; }));
  const auto fine = ramp->resampled({5, 5, 3}, SampleType::Float32, {});
  EXPECT_EQ(fine->info().grid.bounds(), ramp->info().grid.bounds());
  const Volume bytes = ramp->resampled({5, 5, 3}, SampleType::UInt8, {3, 10.2})->download();
  const Volume shorts = fine->resampled({5, 5, 3}, SampleType::Int16, {-400, 0})->download();
  for (int index = 0; index < 75; ++index) {
    const glm::ivec3 at = coordinatesOf(index, {5, 5, 3});
    EXPECT_EQ(bytes.samples<std::uint8_t>()[index],
              std::clamp(3 * (20 * at.x - 2 * at.y + 4 * at.z) + 10, 0, 255));
    EXPECT_EQ(shorts.samples<std::int16_t>()[index],
              std::max(-400 * (20 * at.x - 2 * at.y + 4 * at.z), -32768));
  }
}

}  // namespace
}  // namespace isoscope::test
