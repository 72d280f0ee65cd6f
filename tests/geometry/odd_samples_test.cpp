// Samples that are missing, infinite, or at the ends of what their type holds.
#include <cmath>
#include <limits>

#include "tests/geometry/backend_test.hpp"
#include "tests/geometry/reference_mesher.hpp"

namespace isoscope::test {
namespace {

constexpr glm::ivec3 kDims{20};
constexpr glm::dvec3 kCentre{9.6, 9.4, 9.5};
constexpr glm::ivec3 kBesideSurface{16, 9, 9};

Volume ballWithOne(float odd) {
  Volume volume = ball(kDims, kCentre, 6);
  volume.samples<float>()[flatIndex(kBesideSurface, kDims)] = odd;
  return volume;
}

double worstNormalError(const Mesh& mesh) {
  double worst = 0;
  for (const Vertex& vertex : mesh.vertices) {
    const glm::dvec3 radial = glm::normalize(glm::dvec3{vertex.position} - kCentre);
    worst = std::max(worst, glm::distance(normalOf(vertex), radial));
  }
  return worst;
}

TEST_P(OnEachExtractor, AMissingSampleLeavesAHoleAndNoWall) {
  const Mesh mesh = extract(ballWithOne(std::nanf("")), {0});
  ASSERT_TRUE(isSound(mesh));
  EXPECT_LT(worstNormalError(mesh), 0.1);
  const auto rim = rimOf(mesh);
  EXPECT_FALSE(rim.empty());
  for (const glm::vec3 point : rim) EXPECT_LT(glm::distance(point, glm::vec3{kBesideSurface}), 1.8);
}

TEST_P(OnEachExtractor, InfinitiesCountAsVeryLarge) {
  for (const float sign : {1.0F, -1.0F}) {
    const Volume volume = ballWithOne(sign * std::numeric_limits<float>::infinity());
    const Mesh mesh = extract(volume, {0});
    EXPECT_TRUE(isClosed(mesh));
    EXPECT_TRUE(matchesReference(mesh, volume, {0}));
  }
}

TEST_P(OnEachExtractor, AllMissingGivesNothing) {
  const Volume volume = volumeOf(kDims, [](glm::ivec3 /*at*/) { return std::nan(""); });
  EXPECT_EQ(extract(volume, {0}).counts(), MeshCounts{});
  EXPECT_EQ(extract(volume, {0, Inside::Below}, capped(kDims)).counts(), MeshCounts{});
}

TEST_P(OnEachExtractor, MissingSamplesAreFoundAgainInEachView) {
  const auto volume = backend().upload(ballWithOne(std::nanf("")));
  const Mesh whole = extract(*volume, {0});
  EXPECT_TRUE(isSound(extract(*volume, {0}, View{.begin = {3, 2, 1}, .end = kDims})));
  EXPECT_TRUE(isClosed(extract(*volume, {0}, View{.end = kDims, .step = 2})));
  EXPECT_TRUE(isSameSurface(extract(*volume, {0}), whole));
}

TEST_P(OnEachExtractor, TheScaleOfValuesDoesNotMatter) {
  const auto check = [&]<class T>(T /*type*/, double scale, double offset) {
    const Volume volume = volumeOf<T>(kDims, [&](glm::ivec3 at) {
      return offset + scale * (6 - glm::distance(glm::dvec3{at}, kCentre));
    });
    const Mesh mesh = extract(volume, {offset});
    EXPECT_TRUE(isClosed(mesh)) << scale;
    EXPECT_TRUE(matchesReference(mesh, volume, {offset})) << scale;
    EXPECT_LT(worstNormalError(mesh), 0.03) << scale;
  };
  check(float{}, 1e-40, 0);
  check(float{}, 1e36, 0);
  check(float{}, 10, 1e6 + 0.01);
  check(double{}, 1e-300, 0);
  check(double{}, 1e300, 0);
  check(double{}, 1e-3, 1e9);
  check(std::uint32_t{}, 100, 4e9 + 0.5);
  check(std::int32_t{}, 1e8, 0.5);
  check(std::uint16_t{}, 100, 60000.3);
}

}  // namespace
}  // namespace isoscope::test
