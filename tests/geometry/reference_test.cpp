// Seeded volumes of every type and awkward size, against the reference and across processors.
#include <hwy/targets.h>

#include <cmath>
#include <limits>

#include "cpu/cpu_backend.hpp"
#include "tests/geometry/backend_test.hpp"
#include "tests/geometry/reference_mesher.hpp"
#include "tests/support/cpu_mesh.hpp"

namespace isoscope::test {
namespace {

// Waves that are flat over whole bricks, with some noise, over the type's whole range.
Volume wavesOf(SampleType type, glm::ivec3 dims, unsigned seed, double missingShare = 0) {
  return visitSampleType(type, [&]<class T>(T) {
    std::mt19937 random{seed};
    std::uniform_real_distribution<double> uniform;
    const double low = std::is_integral_v<T> ? std::numeric_limits<T>::lowest() : -1.0;
    const double high = std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1.0;
    const glm::dvec3 pace{0.06 * uniform(random), 0.2 * uniform(random), 0.2 * uniform(random)};
    return volumeOf<T>(dims, [&](glm::ivec3 at) {
      if (!isInteger(type) && uniform(random) < missingShare) return std::nan("");
      const double wave = 1.5 * std::sin(glm::dot(pace, glm::dvec3{at - dims / 2}));
      return std::lerp(low, high, std::clamp(wave + uniform(random), 0.0, 1.0));
    });
  });
}

double middleOf(SampleType type) {
  return visitSampleType(type, []<class T>(T) {
    return std::is_unsigned_v<T> ? std::numeric_limits<T>::max() * 0.6 : 0.25;
  });
}

TEST_P(OnEachExtractor, EverySampleTypeMatchesTheReference) {
  for (const SampleType type : kSampleTypes) {
    for (const Inside inside : {Inside::Above, Inside::Below}) {
      const Volume volume = wavesOf(type, {131, 19, 26}, 5);
      const Level level{middleOf(type), inside};
      const Mesh mesh = extract(volume, level);
      EXPECT_GT(mesh.triangles.size(), 1000);
      EXPECT_TRUE(matchesReference(mesh, volume, level)) << nameOf(type);
    }
  }
}

TEST_P(OnEachExtractor, AwkwardSizesMatchTheReference) {
  std::vector<glm::ivec3> sizes{{2, 2, 2},  {5, 7, 11}, {5, 11, 7}, {7, 5, 11},
                                {7, 11, 5}, {11, 5, 7}, {11, 7, 5}};
  for (const int length : {2, 8, 9, 31, 32, 33, 63, 64, 65, 96, 101, 128, 129}) {
    sizes.insert(sizes.end(), {{length, 3, 9}, {9, length, 2}, {3, 8, length}});
  }
  for (const glm::ivec3 dims : sizes) {
    for (const Volume& volume : {noise<std::uint8_t>(dims, 1, 0, 9), noise<float>(dims, 2, 0, 9),
                                 noise<std::int16_t>(dims, 3, 0, 9)}) {
      const Mesh mesh = extract(volume, {5});
      EXPECT_TRUE(matchesReference(mesh, volume, {5})) << formatDims(dims);
      EXPECT_TRUE(isSameSurface(mesh, meshOnCpu(volume, {5}))) << formatDims(dims);
    }
  }
}

TEST_P(OnEachExtractor, SlopeAndInterceptMatchTheReference) {
  for (const ValueScale scale : {ValueScale{2, -1024}, {-1, 0}, {-0.3, 7}}) {
    Volume volume = noise<std::int16_t>({40, 9, 10}, 4, 995, 1005);
    volume.info.scale = scale;
    for (const Inside inside : {Inside::Above, Inside::Below}) {
      const Level level{scale.toReal(1000), inside};
      EXPECT_TRUE(matchesReference(extract(volume, level), volume, level)) << scale.slope;
    }
  }
}

TEST_P(OnEachExtractor, MissingSamplesMatchTheReference) {
  for (const double share : {0.0002, 0.02, 0.3}) {
    for (const SampleType type : {SampleType::Float32, SampleType::Float64}) {
      const Volume volume = wavesOf(type, {130, 18, 17}, 6, share);
      EXPECT_TRUE(matchesReference(extract(volume, {0.25}), volume, {0.25})) << share;
    }
  }
}

TEST_P(OnEachExtractor, RandomViewsHaveTheBitsOfBitplaneOnTheCpu) {
  std::mt19937 random{7};
  const auto upTo = [&](int most) { return static_cast<int>(random() % (most + 1)); };
  for (unsigned round = 0; round < 64; ++round) {
    const SampleType type = kSampleTypes.at(round % kSampleTypes.size());
    const glm::ivec3 dims{40 + upTo(150), 12 + upTo(20), 12 + upTo(20)};
    const Volume volume = wavesOf(type, dims, round, upTo(1) * 0.01);
    const View view{.begin = {16 * upTo(1) + upTo(1), upTo(3), upTo(3)},
                    .end = dims - glm::ivec3{upTo(3), upTo(3), upTo(3)},
                    .step = std::max(1, upTo(3)),
                    .padded = upTo(2) == 0};
    const Level level{middleOf(type), upTo(1) == 0 ? Inside::Above : Inside::Below};
    const Mesh mesh = extract(volume, level, view);
    EXPECT_TRUE(isSound(mesh)) << round;
    EXPECT_TRUE(isSameSurface(mesh, meshOnCpu(volume, level, view))) << round;
  }
}

TEST(CpuExtractor, EveryInstructionSetGivesTheSameBits) {
  for (const SampleType type : kSampleTypes) {
    const Volume volume = wavesOf(type, {150, 10, 9}, 8, 0.001);
    const View view = View::whole(volume.info.grid.dims);
    const Mesh best = meshOnCpu(volume, {middleOf(type)}, view);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().Update(target);
      EXPECT_TRUE(isSameSurface(meshOnCpu(volume, {middleOf(type)}, view), best))
          << makeCpuBackend()->device();
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace isoscope::test
