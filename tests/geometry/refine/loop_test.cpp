#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include "tests/geometry/refine/refining.hpp"

namespace isoscope::test {
namespace {

namespace far = OpenSubdiv::Far;
namespace sdc = OpenSubdiv::Sdc;

// NOLINTBEGIN(readability-identifier-naming): OpenSubdiv calls these
struct OraclePoint {
  glm::dvec3 position{0};

  void Clear() { position = glm::dvec3{0}; }
  void AddWithWeight(const OraclePoint& other, double weight) {
    position += other.position * weight;
  }
};
// NOLINTEND(readability-identifier-naming)

struct Sharp {
  std::vector<int> edgeEnds;
  std::vector<int> corners;
};

// The rims of caps, and all that lies where walls meet.
Sharp sharpOf(const Mesh& mesh, const Box& walls) {
  const auto isCorner = [&](std::uint32_t vertex) {
    const glm::dvec3 point = mesh.vertices[vertex].position;
    const glm::ivec3 near{
        glm::lessThan(glm::min(point - walls.low, walls.high - point), glm::dvec3{0.01})};
    return near.x + near.y + near.z > 1;
  };
  Sharp sharp;
  for (const auto& [ends, triangles] : edgesOf(mesh)) {
    if (wallsAt(mesh, triangles.front(), walls) != wallsAt(mesh, triangles.back(), walls) ||
        (isCorner(ends.first) && isCorner(ends.second))) {
      sharp.edgeEnds.push_back(static_cast<int>(ends.first));
      sharp.edgeEnds.push_back(static_cast<int>(ends.second));
    }
  }
  for (int vertex = 0; vertex < std::ssize(mesh.vertices); ++vertex) {
    if (isCorner(vertex)) sharp.corners.push_back(vertex);
  }
  return sharp;
}

Mesh byOpenSubdiv(const Mesh& mesh, int levels, const Sharp& sharp = {}) {
  std::vector<int> indices;
  for (const auto& [corners] : mesh.triangles) indices.insert(indices.end(), corners, corners + 3);
  const std::vector<int> threes(mesh.triangles.size(), 3);
  const std::vector<float> infinite(sharp.edgeEnds.size() + sharp.corners.size(), 10);
  far::TopologyDescriptor topology;
  topology.numVertices = static_cast<int>(mesh.vertices.size());
  topology.numFaces = static_cast<int>(threes.size());
  topology.numVertsPerFace = threes.data();
  topology.vertIndicesPerFace = indices.data();
  topology.numCreases = static_cast<int>(sharp.edgeEnds.size() / 2);
  topology.creaseVertexIndexPairs = sharp.edgeEnds.data();
  topology.creaseWeights = infinite.data();
  topology.numCorners = static_cast<int>(sharp.corners.size());
  topology.cornerVertexIndices = sharp.corners.data();
  topology.cornerWeights = infinite.data();

  sdc::Options rules;
  rules.SetVtxBoundaryInterpolation(sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER);
  using Factory = far::TopologyRefinerFactory<far::TopologyDescriptor>;
  const std::unique_ptr<far::TopologyRefiner> refiner{
      Factory::Create(topology, Factory::Options{sdc::SCHEME_LOOP, rules})};
  refiner->RefineUniform(far::TopologyRefiner::UniformOptions{levels});

  std::vector<OraclePoint> points;
  for (const Vertex& vertex : mesh.vertices) points.push_back({vertex.position});
  for (int level = 1; level <= levels; ++level) {
    std::vector<OraclePoint> next(refiner->GetLevel(level).GetNumVertices());
    far::PrimvarRefinerReal<double>{*refiner}.Interpolate(level, points, next);
    points = std::move(next);
  }
  Sketch sketch;
  for (const OraclePoint& point : points) sketch.points.emplace_back(point.position);
  const far::TopologyLevel& last = refiner->GetLevel(levels);
  for (int face = 0; face < last.GetNumFaces(); ++face) {
    std::ranges::copy(last.GetFaceVertices(face), sketch.triangles.emplace_back().corners);
  }
  return sketch.mesh();
}

// Corner by corner, with the vertices numbered in any way.
testing::AssertionResult agree(const Mesh& mesh, const Mesh& other) {
  if (mesh.counts() != other.counts()) return testing::AssertionFailure() << "the counts differ";
  std::map<std::uint32_t, std::uint32_t> partners;
  for (std::size_t index = 0; index < 3 * mesh.triangles.size(); ++index) {
    const std::uint32_t own = mesh.triangles[index / 3].corners[index % 3];
    const std::uint32_t theirs = other.triangles[index / 3].corners[index % 3];
    const float gap = glm::distance(mesh.vertices[own].position, other.vertices[theirs].position);
    if (partners.emplace(theirs, own).first->second != own || !(gap < 5e-6F)) {
      return testing::AssertionFailure() << "vertex " << own << " is unwelded or off by " << gap;
    }
  }
  return testing::AssertionSuccess();
}

Sketch shaken(Sketch sketch) {
  std::mt19937 random{1};
  std::uniform_real_distribution<float> shift{-0.2F, 0.2F};
  for (glm::vec3& point : sketch.points) {
    point += glm::vec3{shift(random), shift(random), shift(random)};
  }
  return sketch;
}

std::int64_t eulerOf(const Mesh& mesh) {
  return std::ssize(mesh.vertices) - std::ssize(edgesOf(mesh)) + std::ssize(mesh.triangles);
}

Refinement within(double distance, int levels = 3) {
  return {.subdivisionLevels = levels, .tolerance = Tolerance{distance}};
}

TEST_P(Refining, AnOldVertexKeepsLoopsShareHereAndInOpenSubdiv) {
  for (const auto& [valence, share] :
       std::map<std::uint32_t, double>{{3, 0.4375}, {4, 0.515625}, {5, 0.5795339}, {6, 0.625}}) {
    const Mesh mesh = bipyramid(valence).mesh();
    EXPECT_NEAR(refine(mesh, {.subdivisionLevels = 1}).vertices[0].position.z, share, 1e-6);
    EXPECT_NEAR(boundsOf(byOpenSubdiv(mesh, 1)).high.z, share, 1e-6);
  }
}

TEST_P(Refining, ClosedOpenAndCreasedValencesAgreeWithOpenSubdiv) {
  for (std::uint32_t valence = 3; valence <= 12; ++valence) {
    SCOPED_TRACE(valence);
    Sketch sketch = shaken(bipyramid(valence));
    const Mesh closed = sketch.mesh();
    EXPECT_TRUE(agree(refine(closed, {.subdivisionLevels = 3}), byOpenSubdiv(closed, 3)));

    // The first triangle becomes a cap, with the tip on its rim, and then a hole.
    for (const auto corner : sketch.triangles[0].corners) sketch.points[corner].z = 2;
    const Box walls{glm::dvec3{-2}, glm::dvec3{2}};
    const Mesh creased = sketch.mesh();
    const Sharp sharp = sharpOf(creased, walls);
    ASSERT_EQ(sharp.edgeEnds.size(), 6);
    EXPECT_TRUE(agree(refine(creased, {.subdivisionLevels = 3, .walls = walls}),
                      byOpenSubdiv(creased, 3, sharp)));

    sketch.triangles.erase(sketch.triangles.begin());
    const Mesh open = sketch.mesh();
    EXPECT_TRUE(agree(refine(open, {.subdivisionLevels = 3}), byOpenSubdiv(open, 3)));
  }
}

TEST_P(Refining, ExtractedNoiseAgreesWithOpenSubdiv) {
  const glm::ivec3 dims{7, 8, 9};
  const Volume volume = noise(dims, 3, 1, 6);
  for (const View& view : {View::whole(dims), capped(dims)}) {
    const Mesh mesh = extract(volume, {3.5}, view);
    EXPECT_TRUE(agree(refine(mesh, {.subdivisionLevels = 2, .walls = wallsOf(dims)}),
                      byOpenSubdiv(mesh, 2, sharpOf(mesh, wallsOf(dims)))));
  }
}

TEST_P(Refining, ThreeTrianglesOnAnEdgeMakeACrease) {
  // Three pages on a spine of vertices 0 to 3. One faces the other way.
  Sketch book{{{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 0, 3}}};
  for (std::uint32_t page = 0; page < 3; ++page) {
    const std::uint32_t outer = 4 + 4 * page;
    for (int row = 0; row < 4; ++row) {
      book.points.emplace_back(std::cos(2.0 * page), std::sin(2.0 * page), row);
    }
    for (std::uint32_t row = 0; row < 3; ++row) {
      book.triangles.push_back({{row, outer + row, row + 1}});
      book.triangles.push_back({{row + 1, outer + row, outer + row + 1}});
    }
  }
  for (auto& [corners] : std::span{book.triangles}.first(6)) std::swap(corners[0], corners[1]);
  const Mesh mesh = shaken(book).mesh();
  EXPECT_TRUE(agree(refine(mesh, {.subdivisionLevels = 3}), byOpenSubdiv(mesh, 3)));

  const Mesh once = refine(mesh, {.subdivisionLevels = 1});
  const auto at = [&](int vertex) { return mesh.vertices[vertex].position; };
  EXPECT_EQ(once.vertices[0].position, at(0));
  EXPECT_LT(glm::distance(once.vertices[1].position, (at(0) + 6.0F * at(1) + at(2)) / 8.0F), 1e-6);
}

TEST_P(Refining, AdaptiveLevelsLeaveNoCrack) {
  const glm::ivec3 dims{9, 8, 7};
  const Mesh mesh = extract(noise(dims, 5, 1, 6), {3.5}, capped(dims));
  std::size_t coarser = mesh.triangles.size();
  for (const double distance : {0.2, 0.08, 0.03}) {
    Refinement refinement = within(distance);
    refinement.walls = wallsOf(dims);
    const Mesh fine = refine(mesh, refinement);
    EXPECT_TRUE(isClosed(fine));
    EXPECT_EQ(eulerOf(fine), eulerOf(mesh));
    EXPECT_GT(fine.triangles.size(), coarser);
    EXPECT_LT(fine.triangles.size(), 64 * mesh.triangles.size());
    coarser = fine.triangles.size();
  }
}

TEST_P(Refining, AdaptiveLevelsFollowACurvedRim) {
  // A flat disc, which only its rim asks to refine.
  Sketch disc = bipyramid(6);
  disc.points[0].z = 0;
  std::erase_if(disc.triangles, [](const Triangle& triangle) { return triangle.corners[0] == 1; });
  const Mesh mesh = disc.mesh();
  const Mesh uniform = refine(mesh, {.subdivisionLevels = 6});
  const Mesh adaptive = refine(mesh, within(0.002, 6));
  EXPECT_EQ(eulerOf(adaptive), eulerOf(mesh));
  EXPECT_LT(adaptive.triangles.size(), uniform.triangles.size() / 20);
  EXPECT_NEAR(areaOf(adaptive), areaOf(uniform), 0.002 * 2 * std::numbers::pi);
}

TEST_P(Refining, DerivedAdjacencyGivesWhatRebuildingItWould) {
  const glm::ivec3 dims{7, 7, 7};
  // Scan numbers vertices alike on both backends, so the sums round alike.
  const Mesh mesh = extractWith(*backend().makeExtractor(ExtractorKind::Scan, Welding::Needed),
                                *backend().upload(noise(dims, 8, 1, 600)), {300.5}, capped(dims));
  const Refinement once = within(0.03, 1);
  EXPECT_TRUE(agree(refine(mesh, within(0.03, 3)), refine(refine(refine(mesh, once), once), once)));
}

TEST_P(Refining, ToleranceRangesFromUniformToNothing) {
  const Mesh mesh = shaken(bipyramid(7)).mesh();
  EXPECT_TRUE(agree(refine(mesh, within(0)), refine(mesh, {.subdivisionLevels = 3})));
  EXPECT_TRUE(agree(refine(mesh, within(10)), mesh));
}

TEST_P(Refining, AdaptiveSurfaceLiesNearTheUniformOne) {
  const Mesh mesh = bipyramid(5).mesh();
  const Mesh uniform = refine(mesh, {.subdivisionLevels = 6});
  for (const double distance : {0.03, 0.01, 0.003}) {
    // Both are convex or nearly so, and are compared by how far they reach in each direction.
    const Mesh adaptive = refine(mesh, within(distance, 6));
    EXPECT_LT(adaptive.triangles.size(), uniform.triangles.size() / 10);
    for (const Triangle& triangle : adaptive.triangles) {
      const glm::vec3 normal = glm::normalize(areaVectorOf(adaptive, triangle));
      float reach = 0;
      for (const Vertex& vertex : uniform.vertices) {
        reach = std::max(reach, glm::dot(normal, vertex.position));
      }
      ASSERT_NEAR(glm::dot(normal, adaptive.vertices[triangle.corners[0]].position), reach,
                  3 * distance);
    }
  }
}

TEST_P(Refining, FlatFacesAreNotSplit) {
  const glm::ivec3 dims{9, 9, 9};
  const Mesh slab = surfaceOf(volumeOf(dims, [](glm::ivec3 at) { return 4.3 - at.z; }), true);
  Refinement refinement = within(0.001);
  refinement.walls = wallsOf(dims);
  EXPECT_TRUE(agree(refine(slab, refinement), slab));
}

TEST_P(Refining, ToleranceIsInTheWorld) {
  const glm::dmat4 transform{{-3000, 0, 0, 0}, {700, 1000, 0, 0}, {0, 200, 500, 0}, {5, 6, 7, 1}};
  const Sketch sketch = shaken(bipyramid(9));
  Sketch moved = sketch;
  for (glm::vec3& point : moved.points) point = transform * glm::dvec4{point, 1};
  for (const Tolerance& tolerance : {Tolerance{20}, Tolerance{2, Viewpoint{{4000, 0, 0}, 0.002}}}) {
    const Refinement refinement{.subdivisionLevels = 4, .tolerance = tolerance};
    const Mesh inIndexSpace = refine(sketch.mesh(), refinement, transform);
    Mesh inWorld = refine(moved.mesh(), refinement);
    for (Vertex& vertex : inWorld.vertices) {
      vertex.position = glm::inverse(transform) * glm::dvec4{vertex.position, 1};
    }
    EXPECT_GT(inWorld.triangles.size(), 100);
    EXPECT_TRUE(agree(inIndexSpace, inWorld));
  }
}

TEST_P(Refining, PixelsRefineWhatIsNear) {
  const Mesh mesh = surfaceOf(ball({16, 16, 16}, glm::dvec3{7.5}, 6));
  const auto refineFrom = [&](glm::dvec3 eye) {
    return refine(mesh, {.subdivisionLevels = 3, .tolerance = Tolerance{1, Viewpoint{eye, 0.002}}});
  };
  const Mesh near = refineFrom({7.5, 7.5, 14});
  EXPECT_TRUE(isClosed(near));
  const auto facing =
      std::ranges::count_if(near.vertices, [](const Vertex& own) { return own.position.z > 7.5; });
  EXPECT_GT(100 * facing, 60 * std::ssize(near.vertices));
  EXPECT_EQ(refineFrom({7.5, 7.5, 1000}).counts(), mesh.counts());
}

}  // namespace
}  // namespace isoscope::test
