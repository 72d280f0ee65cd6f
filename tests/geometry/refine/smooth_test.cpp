#include "tests/geometry/refine/refining.hpp"

namespace isoscope::test {
namespace {

// The mean angle between the triangles and a sphere around `centre`, by area.
double roughnessOf(const Mesh& mesh, glm::dvec3 centre) {
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const glm::dvec3 area = areaVectorOf(mesh, triangle);
    const glm::dvec3 out =
        glm::normalize(glm::dvec3{mesh.vertices[triangle.corners[0]].position} - centre);
    sum += glm::length(area) * std::atan2(glm::length(glm::cross(area, out)), glm::dot(area, out));
  }
  return sum / areaOf(mesh);
}

// The area of the caps in each wall. None of their triangles may be folded over.
std::array<double, 6> capAreasOf(const Mesh& mesh, const Box& walls) {
  std::array<double, 6> areas{};
  for (const Triangle& triangle : mesh.triangles) {
    for (int wall = 0; wall < 6; ++wall) {
      if ((wallsAt(mesh, triangle, walls) >> wall & 1) == 0) continue;
      const double area = areaVectorOf(mesh, triangle)[wall / 2] * (wall % 2 == 0 ? -1 : 1);
      EXPECT_GT(area, 0);
      areas.at(wall) += area;
    }
  }
  return areas;
}

TEST_P(Refining, SmoothingKeepsTheVolumeOfANoisyBall) {
  const glm::dvec3 centre{15.3, 15.6, 15.1};
  std::mt19937 random{2};
  std::uniform_real_distribution<double> grain{-0.5, 0.5};
  const Mesh mesh = surfaceOf(volumeOf({32, 32, 32}, [&](glm::ivec3 at) {
    return 12 - glm::distance(glm::dvec3{at}, centre) + grain(random);
  }));
  for (const int rounds : {10, 50}) {
    const Mesh smooth = refine(mesh, {.smoothingRounds = rounds});
    EXPECT_TRUE(isClosed(smooth));
    EXPECT_NEAR(enclosedVolumeOf(smooth) / enclosedVolumeOf(mesh), 1, 0.0004 * rounds);
    EXPECT_LT(roughnessOf(smooth, centre), roughnessOf(mesh, centre) / 2.5);
  }
}

TEST_P(Refining, SmoothingFlattensAStaircase) {
  const glm::dvec3 centre{15.3, 15.6, 15.1};
  const Mesh mesh = surfaceOf(binaryBall({32, 32, 32}, centre, 12));
  EXPECT_LT(roughnessOf(refine(mesh, {.smoothingRounds = 10}), centre),
            roughnessOf(mesh, centre) / 2.5);
}

TEST_P(Refining, SmoothingKeepsSmallBlobsAndThinTubes) {
  const auto expectKept = [&](const Volume& volume, double share) {
    const Mesh mesh = surfaceOf(volume);
    EXPECT_NEAR(enclosedVolumeOf(refine(mesh, {.smoothingRounds = 10})) / enclosedVolumeOf(mesh), 1,
                share);
  };
  const glm::dvec3 centre{7.1, 7.2, 7.3};
  for (const double radius : {0.5, 0.9, 1.2, 1.5, 2.0, 3.0, 5.0}) {
    SCOPED_TRACE(radius);
    expectKept(ball({16, 16, 16}, centre, radius), 0.05);
    expectKept(binaryBall({16, 16, 16}, centre, radius), 0.05);
  }
  expectKept(volumeOf({3, 3, 30}, [](glm::ivec3 at) { return isOnWall(at, {3, 3, 30}) ? -1 : 1; }),
             0.05);
}

TEST_P(Refining, CapsStayFlatAndWhole) {
  // It crosses three walls, and their edges and corner.
  const glm::ivec3 dims{20, 20, 20};
  const glm::dvec3 centre{3.2, 4.3, 15.4};
  const Box walls = wallsOf(dims);
  for (const Volume& volume : {ball(dims, centre, 11), binaryBall(dims, centre, 11)}) {
    const Mesh mesh = surfaceOf(volume, true);
    const std::array<double, 6> before = capAreasOf(mesh, walls);
    for (const auto& [rounds, levels] : {std::pair{1, 0}, {10, 0}, {0, 2}, {10, 2}}) {
      SCOPED_TRACE(testing::Message() << rounds << " rounds, " << levels << " levels");
      const Mesh fine = refine(mesh, {rounds, levels, {}, walls});
      EXPECT_TRUE(isClosed(fine));
      const std::array<double, 6> after = capAreasOf(fine, walls);
      for (int wall = 0; wall < 6; ++wall) {
        EXPECT_NEAR(after.at(wall), before.at(wall), 0.01 * before.at(wall));
      }
    }
  }
}

TEST_P(Refining, AFullBoxKeepsItsEdgesAndCorners) {
  const glm::ivec3 dims{9, 8, 7};
  const Volume full = volumeOf(dims, [](glm::ivec3 /*at*/) { return 1; });
  for (const int step : {1, 2}) {
    const View view{.end = dims, .step = step, .padded = true};
    const Box walls{glm::dvec3{0}, glm::dvec3{(view.dims() - 1) * step}};
    EXPECT_NEAR(enclosedVolumeOf(refine(extract(full, {0}, view), {10, 2, {}, walls})),
                walls.high.x * walls.high.y * walls.high.z, 1e-4);
  }
}

TEST_P(Refining, AnOpenRimIsSmoothedWithinItsWall) {
  const glm::ivec3 dims{24, 24, 12};
  const glm::dvec3 centre{11.3, 11.6, 0};
  const auto lengthOfRim = [](const Mesh& mesh) {
    double length = 0;
    for (const auto& [ends, triangles] : edgesOf(mesh)) {
      if (triangles.size() > 1) continue;
      const glm::vec3 from = mesh.vertices[ends.first].position;
      EXPECT_EQ(from.z, 0);
      length += glm::distance(from, mesh.vertices[ends.second].position);
    }
    return length / (2 * std::numbers::pi * 9);
  };
  const Mesh mesh = surfaceOf(binaryBall(dims, centre, 9));
  EXPECT_GT(lengthOfRim(mesh), 1.04);
  EXPECT_NEAR(lengthOfRim(refine(mesh, {10, 0, {}, wallsOf(dims)})), 1, 0.015);
}

TEST_P(Refining, NoVertexLeavesOrReachesAWall) {
  const glm::ivec3 dims{10, 9, 8};
  const Box walls = wallsOf(dims);
  std::mt19937 random{4};
  const Volume holed = volumeOf(dims, [&](glm::ivec3 /*at*/) {
    return random() % 40 == 0 ? NAN : static_cast<float>(random() % 3) - 1;
  });
  // Its faces lie a hair within the walls, and the filter overshoots at their edges.
  const Volume brick = volumeOf(dims, [=](glm::ivec3 at) { return isOnWall(at, dims) ? -1 : 999; });
  for (const Mesh& mesh : {surfaceOf(holed), surfaceOf(holed, true), surfaceOf(brick)}) {
    for (const int levels : {0, 1}) {
      const Mesh fine = refine(mesh, {20, levels, {}, walls});
      const Box bounds = boundsOf(fine);
      EXPECT_EQ(glm::max(bounds.low, walls.low), bounds.low);
      EXPECT_EQ(glm::min(bounds.high, walls.high), bounds.high);
      for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        ASSERT_EQ(wallsAt(fine.vertices[vertex].position, walls),
                  wallsAt(mesh.vertices[vertex].position, walls));
      }
    }
  }
}

}  // namespace
}  // namespace isoscope::test
