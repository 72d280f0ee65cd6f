#include "cpu/simplify/simplify.hpp"

#include <oneapi/tbb/task_arena.h>

#include <cstring>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <numeric>
#include <set>

#include "core/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {
namespace {

Mesh surfaceOf(Volume volume, bool withCaps = false) {
  const auto backend = makeCpuBackend();
  const auto resident = backend->makeMesh();
  const View view{.end = volume.info.grid.dims, .padded = withCaps};
  backend->makeExtractor(ExtractorKind::Bitplane, Welding::Needed)
      ->extract(*backend->upload(std::move(volume)), view, {0}, *resident, Progress{});
  Mesh mesh;
  resident->moveTo(mesh);
  return mesh;
}

Mesh meshFrom(const std::vector<glm::vec3>& positions, const std::vector<Triangle>& triangles) {
  Mesh mesh;
  mesh.reset({positions.size(), triangles.size()});
  std::ranges::transform(positions, mesh.vertices.begin(), [](auto at) { return Vertex{at, 0}; });
  std::ranges::copy(triangles, mesh.triangles.begin());
  return mesh;
}

Mesh simplified(const Mesh& mesh, double ratio, const std::optional<Box>& walls = {},
                const glm::dmat4& indexToWorld = glm::dmat4{1}) {
  Progress progress;
  return simplify(mesh, indexToWorld, ratio, walls, progress);
}

// Its pieces and its Euler characteristic, if it is closed.
std::pair<int, std::int64_t> topologyOf(const Mesh& mesh) {
  std::vector<std::uint32_t> parents(mesh.vertices.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  auto pieces = static_cast<int>(parents.size());
  for (const auto& [corners] : mesh.triangles) {
    for (const std::uint32_t corner : corners) {
      const std::uint32_t root = rootOf(corner);
      parents[root] = rootOf(corners[0]);
      pieces -= parents[root] != root ? 1 : 0;
    }
  }
  return {pieces, std::ssize(mesh.vertices) - std::ssize(mesh.triangles) / 2};
}

std::size_t positionsIn(const Mesh& mesh) {
  std::set<std::array<float, 3>> positions;
  for (const auto& [at, normal] : mesh.vertices) positions.insert({at.x, at.y, at.z});
  return positions.size();
}

glm::dvec3 facingOf(const Mesh& mesh, const Triangle& triangle) {
  const auto at = [&](int corner) {
    return glm::dvec3{mesh.vertices[triangle.corners[corner]].position};
  };
  return glm::cross(at(1) - at(0), at(2) - at(0));
}

TEST(Simplify, KeepsABallRoundInTheWorld) {
  const glm::dvec3 spacing{-1, 1, 4};
  const auto fromCentre = [&](glm::dvec3 at) { return (at - glm::dvec3{32, 32, 8}) * spacing; };
  const Mesh mesh = surfaceOf(
      volumeOf({65, 65, 17}, [&](glm::ivec3 at) { return 30 - glm::length(fromCentre(at)); }));
  const Mesh result = simplified(mesh, 0.1, {}, axisAlignedTransform(spacing * 1e-9));
  ASSERT_TRUE(isClosed(result));
  EXPECT_EQ(result.triangles.size(), mesh.triangles.size() / 20 * 2);
  EXPECT_NEAR(enclosedVolumeOf(result) / enclosedVolumeOf(mesh), 1, 1e-4);
  for (const Vertex& vertex : result.vertices) {
    const glm::dvec3 radial = fromCentre(vertex.position);
    ASSERT_NEAR(glm::length(radial), 30, 0.2);
    ASSERT_GT(glm::dot(glm::normalize(normalOf(vertex) / spacing), glm::normalize(radial)), 0.995);
  }
  for (const Triangle& triangle : result.triangles) {
    const glm::dvec3 radial = fromCentre(result.vertices[triangle.corners[0]].position);
    ASSERT_GT(glm::dot(facingOf(result, triangle) / spacing, radial), 0);
  }
  EXPECT_EQ(simplified(mesh, 1e-9).triangles.size(), 4);
  EXPECT_EQ(simplified(mesh, 1).counts(), mesh.counts());
}

TEST(Simplify, KeepsTheTopologyOfNoise) {
  for (const int low : {-1, -9}) {  // a sponge, and dust
    const Mesh mesh = surfaceOf(noise({24, 24, 24}, 3, low, 1), true);
    for (const double ratio : {0.5, 1e-6}) {
      const Mesh result = simplified(mesh, ratio, Box{{0, 0, 0}, {23, 23, 23}});
      ASSERT_TRUE(isClosed(result));
      EXPECT_LE(result.triangles.size(), mesh.triangles.size() * 6 / 10);
      EXPECT_EQ(topologyOf(result), topologyOf(mesh));
      EXPECT_EQ(positionsIn(result), result.vertices.size());
    }
  }
}

TEST(Simplify, KeepsCapsInTheirPlanes) {
  const Mesh mesh = surfaceOf(ball({40, 40, 40}, {12, 10, 19}, 18), true);
  const Mesh result = simplified(mesh, 0.05, Box{{0, 0, 0}, {39, 39, 39}});
  ASSERT_TRUE(isClosed(result));
  EXPECT_EQ(result.triangles.size(), mesh.triangles.size() / 40 * 2);
  EXPECT_NEAR(enclosedVolumeOf(result) / enclosedVolumeOf(mesh), 1, 2e-3);
  for (const int axis : {0, 1}) {
    const auto capOf = [axis](const Mesh& whole) {
      double area = 0;
      for (const Triangle& triangle : whole.triangles) {
        const auto isOnCap = [&](auto corner) {
          return whole.vertices[corner].position[axis] == 0;
        };
        if (std::ranges::all_of(triangle.corners, isOnCap)) {
          area += glm::length(facingOf(whole, triangle));
        }
      }
      return area;
    };
    EXPECT_EQ(boundsOf(result).low[axis], 0);
    EXPECT_NEAR(capOf(result) / capOf(mesh), 1, 0.01);
  }
}

TEST(Simplify, KeepsTheVolumeAtTheLimitOfTheTopology) {
  const Mesh mesh = surfaceOf(volumeOf({41, 41, 41}, [](glm::dvec3 at) {
    const glm::dvec3 waves = glm::cos(at * 0.6);
    return std::min(waves.x + waves.y + waves.z + 0.5, 19 - glm::length(at - 20.0));
  }));
  const Mesh result = simplified(mesh, 1e-9);
  ASSERT_TRUE(isClosed(result));
  EXPECT_EQ(topologyOf(result), topologyOf(mesh));
  EXPECT_LT(result.triangles.size(), mesh.triangles.size() / 20);
  EXPECT_NEAR(enclosedVolumeOf(result) / enclosedVolumeOf(mesh), 1, 0.01);
}

TEST(Simplify, ReducesAFlatSheetToItsCorners) {
  const Mesh mesh = surfaceOf(volumeOf({30, 20, 3}, [](glm::ivec3 at) { return at.z - 0.25; }));
  const Mesh result = simplified(mesh, 2.5 / static_cast<double>(mesh.triangles.size()));
  ASSERT_TRUE(isSound(result));
  EXPECT_EQ(result.triangles.size(), 2);
  EXPECT_EQ(boundsOf(result), boundsOf(mesh));
  EXPECT_EQ(areaOf(result), areaOf(mesh));
  EXPECT_EQ(simplified(mesh, 1e-9).triangles.size(), 1);
}

TEST(Simplify, GivesTheSameBytesOnOneThread) {
  const Mesh mesh = surfaceOf(noise({40, 40, 40}, 4, -5, 5));
  const Mesh result = simplified(mesh, 0.4);
  const Mesh serial = tbb::task_arena{1}.execute([&] { return simplified(mesh, 0.4); });
  ASSERT_EQ(result.counts(), serial.counts());
  EXPECT_EQ(std::memcmp(result.vertices.data(), serial.vertices.data(),
                        result.vertices.size() * sizeof(Vertex)),
            0);
  EXPECT_TRUE(isSameSurface(result, serial));
  EXPECT_TRUE(isSound(result));
}

TEST(Simplify, TakesAVertexOfAnyValence) {
  constexpr std::uint32_t kSides = 5000;
  std::vector<glm::vec3> positions;
  std::vector<Triangle> triangles;
  for (std::uint32_t side = 0; side < kSides; ++side) {
    const double angle = 2 * std::numbers::pi * side / kSides;
    positions.emplace_back(std::cos(angle), std::sin(angle), 0);
    triangles.push_back({{side, (side + 1) % kSides, kSides}});
    triangles.push_back({{(side + 1) % kSides, side, kSides + 1}});
  }
  positions.insert(positions.end(), {{0, 0, 1}, {0, 0, -1}});
  const Mesh result = simplified(meshFrom(positions, triangles), 0.01);
  EXPECT_TRUE(isClosed(result));
  EXPECT_EQ(result.triangles.size(), 100);
  EXPECT_NEAR(enclosedVolumeOf(result), 2 * std::numbers::pi / 3, 0.01);
}

TEST(Simplify, SeparatesVerticesThatCoincide) {
  const Mesh touching = meshFrom(
      {{1, 1, 1}, {2, 1, 1}, {1, 2, 1}, {1, 1, 2}, {1, 1, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}},
      {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {4, 5, 6}, {4, 7, 5}, {4, 6, 7}, {5, 7, 6}});
  EXPECT_EQ(positionsIn(simplified(touching, 0.5)), 8);
}

TEST(Simplify, WorksAroundDamage) {
  std::mt19937 random{5};
  for (int round = 0; round < 20; ++round) {
    Mesh mesh = surfaceOf(ball({16, 16, 16}, {7.5, 7.5, 7.5}, 7));
    const auto anyVertex = [&] {
      return static_cast<std::uint32_t>(random() % mesh.vertices.size());
    };
    for (int fault = 0; fault < 4; ++fault) {
      mesh.triangles[anyVertex()].corners[0] = anyVertex();
      mesh.triangles[anyVertex()] = mesh.triangles[anyVertex()];
      mesh.triangles[anyVertex()] = {{7, 7, anyVertex()}};
      mesh.vertices[anyVertex()] = mesh.vertices[anyVertex()];
    }
    mesh.vertices[anyVertex()].position.x = round % 2 == 0 ? NAN : INFINITY;
    const Mesh result = simplified(mesh, 0.01);
    EXPECT_LT(result.triangles.size(), mesh.triangles.size() / 3);
    std::set<std::uint32_t> used;
    for (const auto& [corners] : result.triangles) used.insert(corners, corners + 3);
    ASSERT_EQ(used.size(), result.vertices.size());
    ASSERT_EQ(*used.rbegin(), used.size() - 1);
  }
}

TEST(Simplify, RefusesBadRatiosAndCanBeCancelled) {
  const Mesh mesh = surfaceOf(ball({16, 16, 16}, {7.5, 7.5, 7.5}, 7));
  for (const double ratio : {0.0, 1.1, double{NAN}})
    EXPECT_THROW(simplified(mesh, ratio), UsageError);
  EXPECT_TRUE(simplified({}, 0.5).triangles.empty());
  Progress progress{[&progress](const Progress::State& state) {
    if (state.fraction > 0.3) progress.cancel();
  }};
  EXPECT_THROW(simplify(mesh, glm::dmat4{1}, 0.1, {}, progress), Cancelled);
}

}  // namespace
}  // namespace isoscope::test
