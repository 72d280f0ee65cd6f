#include "cpu/cpu_backend.hpp"
#include "geometry/refine/host_room.hpp"
#include "tests/geometry/refine/refining.hpp"

namespace isoscope::test {

INSTANTIATE_TEST_SUITE_P(Backend, Refining, testing::Values("cpu", "cuda"), nameOfInstance);
// These come with the fixture, and have no tests in this program.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachBackend);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachExtractor);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(OnEachClassic);

namespace {

TEST_P(Refining, NormalsAreThoseOfTheResultInTheWorld) {
  const glm::dmat4 transform{{-2, 0, 0, 0}, {0.7, 1, 0, 0}, {0, 0.2, 3, 0}, {5, 6, 7, 1}};
  const Mesh mesh = surfaceOf(binaryBall({12, 12, 9}, {5.3, 5.6, 2}, 4.5));
  for (const auto& [rounds, levels] : {std::pair{0, 0}, {3, 0}, {0, 1}, {3, 2}}) {
    const Mesh fine = refine(mesh, {rounds, levels}, transform);
    Mesh inWorld = refine(mesh, {rounds, levels}, transform);
    for (Vertex& vertex : inWorld.vertices) {
      vertex.position = transform * glm::dvec4{vertex.position, 1};
    }
    std::vector<glm::dvec3> sums(fine.vertices.size(), glm::dvec3{0});
    for (const Triangle& triangle : fine.triangles) {
      // The transform mirrors.
      for (const auto corner : triangle.corners) sums[corner] -= areaVectorOf(inWorld, triangle);
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
      const glm::dvec3 normal = normalTransform(transform) * normalOf(fine.vertices[vertex]);
      ASSERT_LT(glm::distance(glm::normalize(normal), glm::normalize(sums[vertex])), 1e-3);
    }
  }
}

TEST_P(Refining, AdaptiveNormalsPointOutwardAndCapsShadeAsExtracted) {
  const glm::ivec3 dims{20, 20, 12};
  const glm::dvec3 centre{9.3, 9.6, 2};
  const Mesh mesh = surfaceOf(ball(dims, centre, 8), true);
  const Mesh fine = refine(mesh, {5, 3, Tolerance{0.01}, wallsOf(dims)});
  ASSERT_GT(fine.triangles.size(), mesh.triangles.size());
  std::vector<bool> isOnBall(fine.vertices.size());
  for (const Triangle& triangle : fine.triangles) {
    if (wallsAt(fine, triangle, wallsOf(dims)) != 0) continue;
    for (const auto corner : triangle.corners) isOnBall[corner] = true;
  }
  for (std::size_t index = 0; index < isOnBall.size(); ++index) {
    const Vertex& vertex = fine.vertices[index];
    const glm::dvec3 radial = glm::normalize(glm::dvec3{vertex.position} - centre);
    ASSERT_GT(glm::dot(normalOf(vertex), isOnBall[index] ? radial : glm::dvec3{0, 0, -1}),
              isOnBall[index] ? 0.97 : 0.99999);
  }
}

TEST_P(Refining, TrianglesWithoutAreaKeepTheNormalsTheyCameWith) {
  Mesh mesh = Sketch{{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {7, 7, 7}},
                     {{{0, 1, 2}}, {{3, 4, 5}}}}
                  .mesh();
  for (Vertex& vertex : mesh.vertices) vertex.normal = packNormal({0, 1, 0});
  const Mesh fine = refine(mesh, {2, 2});
  EXPECT_EQ(fine.counts(), (MeshCounts{31, 32}));
  EXPECT_EQ(fine.vertices[6].position, glm::vec3{7});
  for (const Vertex& vertex : fine.vertices) EXPECT_EQ(normalOf(vertex), (glm::dvec3{0, 1, 0}));
}

TEST_P(Refining, CollapsedTrianglesAreDropped) {
  Sketch sketch = bipyramid(5);
  const Mesh clean = refine(sketch.mesh(), {2, 2});
  sketch.triangles.insert(sketch.triangles.begin() + 3, {{{0, 2, 2}}, {{4, 4, 4}}});
  EXPECT_TRUE(isSameMesh(refine(sketch.mesh(), {2, 2}), clean));
  sketch.triangles = {{{0, 1, 0}}};
  EXPECT_EQ(refine(sketch.mesh(), {2, 2}).counts(), MeshCounts{});
  EXPECT_EQ(refine(Mesh{}, {2, 40}).counts(), MeshCounts{});
}

TEST_P(Refining, TrianglesMayFaceEitherWay) {
  Sketch sketch = bipyramid(7);
  const Mesh upright = refine(sketch.mesh(), {0, 3});
  for (const int flipped : {0, 3, 4, 9}) {
    std::swap(sketch.triangles[flipped].corners[0], sketch.triangles[flipped].corners[2]);
  }
  const Mesh mixed = refine(sketch.mesh(), {0, 3});
  EXPECT_EQ(mixed.counts(), upright.counts());
  EXPECT_NEAR(areaOf(mixed), areaOf(upright), 1e-5);
}

TEST_P(Refining, AVertexWhereSheetsTouchStays) {
  Sketch sketch = bipyramid(4);
  const Sketch other = bipyramid(4);
  for (const glm::vec3 point : other.points) sketch.points.push_back(point + glm::vec3{0, 0, 2});
  for (Triangle triangle : other.triangles) {
    for (auto& corner : triangle.corners) corner = corner == 1 ? 0 : corner + 6;
    sketch.triangles.push_back(triangle);
  }
  const Mesh fine = refine(sketch.mesh(), {3, 2});
  EXPECT_EQ(fine.vertices[0].position, sketch.points[0]);
  EXPECT_GT(fine.vertices[1].position.z, -0.9);
}

TEST_P(Refining, RandomTrianglesGiveTheSameBytesEveryTime) {
  std::mt19937 random{6};
  const auto below = [&](std::uint32_t count) {
    return static_cast<std::uint32_t>(random() % count);
  };
  Sketch sketch;
  for (int vertex = 0; vertex < 4000; ++vertex) sketch.points.emplace_back(below(9), below(9), 0.5);
  // Near indices make edges with any number of triangles, and repeated and collapsed ones.
  for (int triangle = 0; triangle < 6000; ++triangle) {
    const std::uint32_t base = below(3990);
    sketch.triangles.push_back({{base + below(6), base + below(6), base + below(6)}});
  }
  const Mesh mesh = sketch.mesh();
  for (const Refinement& refinement : {Refinement{2, 2}, Refinement{2, 3, Tolerance{0.3}}}) {
    const Mesh first = refine(mesh, refinement);
    for (const Vertex& vertex : first.vertices) {
      ASSERT_LT(glm::length(vertex.position), 100);
    }
    for (int run = 0; run < 4; ++run) EXPECT_TRUE(isSameMesh(refine(mesh, refinement), first));
  }

  std::erase_if(sketch.triangles, [](const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return a == b || b == c || c == a;
  });
  EXPECT_EQ(refine(mesh, {0, 1}).counts(),
            (MeshCounts{4000 + edgesOf(sketch.mesh()).size(), 4 * sketch.triangles.size()}));
}

TEST_P(Refining, ANewRefinerOnTheCpuGivesTheSameBytes) {
  const glm::ivec3 dims{12, 11, 10};
  const Mesh mesh = extract(noise(dims, 7, 1, 600), {300.5}, capped(dims));
  const auto cpu = makeCpuBackend();
  const auto input = cpu->makeMesh();
  const auto output = cpu->makeMesh();
  input->upload(mesh);
  for (const Refinement& refinement :
       {Refinement{3, 2, {}, wallsOf(dims)}, Refinement{0, 3, Tolerance{0.05}, wallsOf(dims)},
        Refinement{3, 0, {}, wallsOf(dims)}}) {
    cpu->makeRefiner()->refine(input->span(), glm::dmat4{1}, refinement, *output, Progress{});
    Mesh expected;
    output->moveTo(expected);
    EXPECT_TRUE(isSameMesh(refine(mesh, refinement), expected));
  }
}

TEST(HostRoom, CountsWhatIsNotYetHeld) {
  constexpr std::uint64_t kBeyondAnyHost = std::uint64_t{1} << 50;
  EXPECT_THROW(refining::checkHostRoom(kBeyondAnyHost, 0), MemoryError);
  EXPECT_NO_THROW(refining::checkHostRoom(kBeyondAnyHost, kBeyondAnyHost));
}

TEST_P(Refining, AVertexOrAnEdgeMayHaveVeryManyTriangles) {
  constexpr std::uint32_t kMany = 100'000;
  Sketch sketch = bipyramid(kMany);
  const Mesh hub = refine(sketch.mesh(), {0, 1});
  EXPECT_EQ(hub.counts(), (MeshCounts{4 * kMany + 2, 8 * kMany}));
  EXPECT_NEAR(hub.vertices[0].position.z, 0.375 + 0.625 * 0.625, 1e-4);

  sketch.triangles.clear();
  for (std::uint32_t page = 0; page < kMany; ++page) sketch.triangles.push_back({{0, 1, 2 + page}});
  EXPECT_EQ(refine(sketch.mesh(), {1, 1}).counts(), (MeshCounts{3 * kMany + 3, 4 * kMany}));
}

TEST_P(Refining, RefusesWhatItCannotDo) {
  const Mesh mesh = bipyramid(4).mesh();
  EXPECT_NO_THROW(checkRefinement(mesh.counts(), {0, 14}));
  EXPECT_THROW(refine(mesh, {0, 15}), LimitError);
  EXPECT_THROW(refine(mesh, {0, 1000, Tolerance{1}}), LimitError);
  EXPECT_THROW(checkRefinement({1 << 29, 1 << 30}, {1, 0}), LimitError);
  EXPECT_THROW(refine(mesh, {-1, 0}), UsageError);
  EXPECT_THROW(refine(mesh, {0, -1}), UsageError);
  EXPECT_THROW(refine(mesh, {0, 1, Tolerance{-1}}), UsageError);
  EXPECT_THROW(refine(mesh, {0, 1, Tolerance{NAN}}), UsageError);
  EXPECT_THROW(refine(mesh, {0, 1, Tolerance{1, Viewpoint{}}}), UsageError);
}

TEST_P(Refining, StopsWhenCancelledAndTimesItsStages) {
  const auto input = backend().makeMesh();
  const auto output = backend().makeMesh();
  input->upload(bipyramid(4).mesh());
  Progress progress;
  progress.cancel();
  EXPECT_THROW(refiner().refine(input->span(), glm::dmat4{1}, {1, 1}, *output, progress),
               Cancelled);

  StageTimes times;
  refiner().timeStages(&times);
  refiner().refine(input->span(), glm::dmat4{1}, {1, 2}, *output, Progress{});
  std::string names;
  for (const StageTime& time : times) names += std::string{time.name} + ", ";
  EXPECT_EQ(names,
            "adjacency, rings, smooth, split edges, place vertices, derive adjacency, "
            "split edges, place vertices, normals, triangles, ");
}

}  // namespace
}  // namespace isoscope::test
