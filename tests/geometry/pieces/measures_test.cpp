#include <map>
#include <set>

#include "tests/geometry/pieces/analyser_test.hpp"

namespace isoscope::test {

// The fixture's source instantiates these, and this program has no test for them.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachBackend);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachExtractor);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachClassic);

namespace {

class Measures : public AnalyserTest {};
INSTANTIATE_TEST_SUITE_P(Backend, Measures, testing::Values("cpu", "cuda"), nameOfInstance);

struct SlowTopology {
  std::int64_t euler = 0;
  bool closed = true;
};

SlowTopology slowTopologyOf(const Mesh& mesh) {
  std::set<std::uint32_t> vertices;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::array<int, 2>> walks;
  SlowTopology topology;
  for (const auto& [corners] : mesh.triangles) {
    if (std::set{corners[0], corners[1], corners[2]}.size() < 3) continue;
    ++topology.euler;
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t from = corners[side];
      const std::uint32_t to = corners[(side + 1) % 3];
      vertices.insert(from);
      ++walks[std::minmax(from, to)].at(from < to ? 0 : 1);
    }
  }
  topology.euler += std::ssize(vertices) - std::ssize(walks);
  for (const auto& [edge, ways] : walks) topology.closed &= ways == std::array{1, 1};
  return topology;
}

TEST_P(Measures, OfABoxAreRightUnderShearAndMirroring) {
  const Mesh box = Soup{}.addBox({1, 1, 1}, {2, 3, 4}).mesh();
  const glm::dmat4 transform{{-2, 0, 0, 0}, {3, 4, 0, 0}, {0, 0, 0.5, 0}, {100, 200, 300, 1}};
  // Its edges become (-2, 0, 0), (6, 8, 0) and (0, 0, 1.5).
  const SurfaceMeasures expected{.counts = {8, 12},
                                 .area = 2 * (16 + 3 + 15),
                                 .closed = true,
                                 .volume = 24,
                                 .euler = 2,
                                 .bounds = Box{{99, 204, 300.5}, {107, 212, 302}}};
  EXPECT_EQ(measure(box, transform), expected);
}

TEST_P(Measures, KeepTheirDigitsFarFromTheOrigin) {
  const Mesh cube = Soup{}.addCube({900'001.125F, 800'003.375F, 700'005.625F}, 0.125F).mesh();
  const SurfaceMeasures measures = measure(cube, axisAlignedTransform({1, 1, 1}, {1e12, 0, 0}));
  EXPECT_DOUBLE_EQ(measures.volume.value_or(0), 1.0 / 512);
  EXPECT_DOUBLE_EQ(measures.area, 6.0 / 64);
}

TEST_P(Measures, OfATorusGiveItsGenus) {
  const Mesh torus = extract(volumeOf({48, 48, 20},
                                      [](glm::ivec3 at) {
                                        const glm::dvec3 p =
                                            glm::dvec3{at - glm::ivec3{24, 24, 10}};
                                        return 6 - std::hypot(std::hypot(p.x, p.y) - 15, p.z);
                                      }),
                             {0.01});
  const SurfaceMeasures measures = measure(torus);
  const double piSquared = std::numbers::pi * std::numbers::pi;
  EXPECT_NEAR(measures.volume.value_or(0) / (2 * piSquared * 15 * 36), 1, 0.02);
  EXPECT_NEAR(measures.area / (4 * piSquared * 15 * 6), 1, 0.01);
  EXPECT_EQ(genusOf(measures, count(torus)), 1);
}

TEST_P(Measures, OfNoiseMatchSlowOnesWithAndWithoutCaps) {
  const glm::ivec3 dims{21, 18, 19};
  const Volume volume = noise(dims, 5, 0, 9);
  for (const View& view : {capped(dims), View::whole(dims)}) {
    const Mesh mesh = extract(volume, {4.5}, view);
    const SurfaceMeasures measures = measure(mesh);
    EXPECT_EQ(measures.closed, view.padded);
    EXPECT_EQ(measures.euler, slowTopologyOf(mesh).euler);
    EXPECT_EQ(measures.bounds, boundsOf(mesh));
    EXPECT_NEAR(measures.area, areaOf(mesh), 1e-6);
    EXPECT_NEAR(measures.volume.value_or(-1), view.padded ? enclosedVolumeOf(mesh) : -1, 1e-6);
    EXPECT_EQ(measure(mesh), measures);
  }
}

TEST_P(Measures, CountTheEdgesOfAnyTriangles) {
  std::mt19937 random{1};
  for (const std::uint32_t vertices : {4U, 12U, 60U, 300U, 20'000U}) {
    Soup soup{std::vector<glm::vec3>(vertices, glm::vec3{0}), std::vector<Triangle>(3000)};
    for (Triangle& triangle : soup.triangles) {
      for (std::uint32_t& corner : triangle.corners) {
        corner = static_cast<std::uint32_t>(random() % vertices);
      }
    }
    const Mesh mesh = soup.mesh();
    const SurfaceMeasures measures = measure(mesh);
    EXPECT_EQ(measures.euler, slowTopologyOf(mesh).euler) << vertices;
    EXPECT_FALSE(measures.closed) << vertices;
  }
}

TEST_P(Measures, CallOnlyAWatertightMeshClosed) {
  const Soup cube = Soup{}.addCube({0, 0, 0}, 1);
  Soup holed = cube;
  holed.triangles.pop_back();
  Soup flipped = cube;
  std::swap(flipped.triangles[3].corners[0], flipped.triangles[3].corners[1]);
  Soup doubled = cube;
  doubled.triangles.insert(doubled.triangles.end(), cube.triangles.begin(), cube.triangles.end());
  for (const Soup& soup : {holed, flipped, doubled}) {
    const SurfaceMeasures measures = measure(soup.mesh());
    EXPECT_FALSE(measures.closed);
    EXPECT_EQ(measures.volume, std::nullopt);
    EXPECT_EQ(measures.euler, slowTopologyOf(soup.mesh()).euler);
    EXPECT_EQ(genusOf(measures, {1, 1, 0}), std::nullopt);
  }
}

TEST_P(Measures, LeaveOutCollapsedTrianglesAndUnusedVertices) {
  Soup soup = Soup{}.addCube({0, 0, 0}, 1);
  SurfaceMeasures expected = measure(soup.mesh());
  soup.positions.insert(soup.positions.end(), {{50, 50, 50}, {-9, 0, 0}});
  soup.triangles.push_back({{0, 8, 8}});
  expected.counts = {10, 13};
  EXPECT_EQ(measure(soup.mesh()), expected);

  soup.triangles = {{{1, 1, 2}}};
  EXPECT_EQ(measure(soup.mesh()), (SurfaceMeasures{.counts = {10, 1}}));
  EXPECT_EQ(measure(Mesh{}), SurfaceMeasures{});
}

TEST_P(Measures, SayWhenTheSolidLiesAround) {
  const SurfaceMeasures measures = measure(Soup{}.addCube({0, 0, 0}, 2, Soup::Facing::In).mesh());
  EXPECT_EQ(measures.volume, 8);
  EXPECT_TRUE(measures.facesInward);
}

TEST_P(Measures, TakeVerticesWithHalfAMillionTriangles) {
  const Mesh spindle = Soup::spindle(500'000).mesh();
  const SurfaceMeasures measures = measure(spindle);
  EXPECT_NEAR(measures.volume.value_or(0), 2 * std::numbers::pi / 3, 1e-6);
  EXPECT_EQ(genusOf(measures, count(spindle)), 0);
}

}  // namespace
}  // namespace isoscope::test
