#include <map>
#include <numeric>

#include "tests/geometry/pieces/analyser_test.hpp"
#include "tests/geometry/pieces/regions.hpp"

namespace isoscope::test {
namespace {

class Pieces : public AnalyserTest {};
INSTANTIATE_TEST_SUITE_P(Backend, Pieces, testing::Values("cpu", "cuda"), nameOfInstance);

constexpr Soup::Facing kIn = Soup::Facing::In;

std::vector<float> cornersOf(const Mesh& mesh) {
  std::vector<float> coordinates;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle.corners) {
      const glm::vec3 position = mesh.vertices[corner].position;
      coordinates.insert(coordinates.end(), {position.x, position.y, position.z});
    }
  }
  return coordinates;
}

// The same triangles in the same order, and as many vertices.
testing::AssertionResult isSameInOrder(const Mesh& mesh, const Mesh& expected) {
  if (mesh.counts() == expected.counts() && cornersOf(mesh) == cornersOf(expected)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "it has " << mesh.triangles.size()
                                     << " triangles, and should have " << expected.triangles.size();
}

double insideBall(glm::ivec3 at, glm::dvec3 centre, double radius) {
  return radius - glm::distance(glm::dvec3{at}, centre);
}

// Hollow blocks with an island in each, and some of their samples flipped.
Volume nestedNoise(unsigned seed, unsigned percentFlipped) {
  std::mt19937 random{seed};
  const glm::ivec3 dims{49, 33, 33};
  return volumeOf(dims, [&](glm::ivec3 at) {
    const glm::ivec3 offset = glm::abs(at % 16 - 8);
    const int ring = std::max({offset.x, offset.y, offset.z});
    if (ring == 8) return false;
    const bool isSolid = ring > 4 || ring < 3;
    return ring == 7 && at.x < 32 ? true : isSolid != (random() % 100 < percentFlipped);
  });
}

TEST_P(Pieces, AreTheSolidsThatAFloodFillFinds) {
  for (const unsigned percent : {3U, 12U, 30U, 55U}) {
    SCOPED_TRACE(percent);
    const Volume volume = nestedNoise(percent, percent);
    const Regions regions{volume};
    const Mesh mesh = extract(volume, {0.5});
    const std::uint64_t cavities = regions.voids() - 1;
    ASSERT_EQ(count(mesh), (PieceCounts{regions.solids() + cavities, regions.solids(), cavities}));

    // Each solid has one tag, and the tags go by volume.
    const std::vector<std::uint32_t> tagOfVertex = tags(mesh);
    std::map<int, std::uint32_t> tagOfSolid;
    std::map<int, double> volumeOfSolid;
    for (const auto& [corners] : mesh.triangles) {
      const int solid = regions.solidOf(mesh.vertices[corners[0]]);
      const std::uint32_t tag = tagOfVertex[corners[0]];
      ASSERT_EQ(tagOfSolid.emplace(solid, tag).first->second, tag);
      const glm::dmat3 cone{mesh.vertices[corners[0]].position, mesh.vertices[corners[1]].position,
                            mesh.vertices[corners[2]].position};
      volumeOfSolid[solid] += glm::determinant(cone) / 6;
    }
    std::vector<double> volumes;
    volumes.reserve(volumeOfSolid.size());
    for (const auto& solid : volumeOfSolid) volumes.push_back(solid.second);
    std::ranges::sort(volumes, std::greater{});
    for (const auto& [solid, tag] : tagOfSolid) {
      if (volumeOfSolid[solid] > volumes[2] + 1e-6) {
        EXPECT_NEAR(volumeOfSolid[solid], volumes[tag], 1e-6);
      }
    }

    const Selection largest = select(mesh, {.keepLargest = 3});
    EXPECT_TRUE(isClosed(largest.mesh));
    EXPECT_NEAR(enclosedVolumeOf(largest.mesh), volumes[0] + volumes[1] + volumes[2], 1e-6);
    EXPECT_EQ(largest.counts, count(largest.mesh));
  }
}

TEST_P(Pieces, FillingGivesTheSurfaceOfTheFilledVolume) {
  for (const unsigned percent : {3U, 12U, 30U, 55U}) {
    const Volume volume = nestedNoise(percent + 1, percent);
    const Regions regions{volume};
    const Volume filled = volumeOf(volume.info.grid.dims, [&](glm::ivec3 at) {
      return regions.at(at) != regions.at({0, 0, 0});
    });
    const Selection selection = select(extract(volume, {0.5}), {.fillCavities = true});
    const std::uint64_t solids = Regions{filled}.solids();
    EXPECT_EQ(selection.counts, (PieceCounts{solids, solids, 0})) << percent;
    EXPECT_TRUE(isSameInOrder(selection.mesh, extract(filled, {0.5}))) << percent;
  }
}

TEST_P(Pieces, ACavityCountsAgainstItsPieceAndGoesWithIt) {
  const Soup hollow = Soup{}.addCube({1, 1, 1}, 8, kIn).addCube({0, 0, 0}, 10);  // 488
  const Soup solid = Soup{}.addCube({20, 0, 0}, 9);                              // 729
  const Mesh mesh = Soup{hollow}.addCube({20, 0, 0}, 9).addCube({3, 3, 3}, 2).mesh();
  EXPECT_EQ(count(mesh), (PieceCounts{4, 3, 1}));
  std::vector<std::uint32_t> expected;
  for (const std::uint32_t rank : {1, 1, 0, 2}) expected.insert(expected.end(), 8, rank);
  EXPECT_EQ(tags(mesh), expected);

  EXPECT_TRUE(isSameInOrder(select(mesh, {.keepLargest = 1}).mesh, solid.mesh()));
  EXPECT_TRUE(isSameInOrder(select(mesh, {.minVolume = 489}).mesh, solid.mesh()));
  EXPECT_EQ(select(mesh, {.minVolume = 488}).counts, (PieceCounts{3, 2, 1}));
  EXPECT_EQ(select(mesh, {.minVolume = 730}).mesh.counts(), MeshCounts{});

  const Selection filled = select(mesh, {.fillCavities = true});
  EXPECT_TRUE(
      isSameInOrder(filled.mesh, Soup{}.addCube({0, 0, 0}, 10).addCube({20, 0, 0}, 9).mesh()));
  expected.assign(8, 0);
  expected.resize(16, 1);
  EXPECT_EQ(tags(filled.mesh), expected);
}

TEST_P(Pieces, AreJudgedByTheirVolumeInTheWorld) {
  const Mesh mesh = Soup{}.addCube({0, 0, 0}, 1).addCube({2, 0, 0}, 2).mesh();
  const glm::dmat4 mirrored = axisAlignedTransform({-2, 3, 0.5});
  EXPECT_EQ(select(mesh, {.minVolume = 3}, mirrored).counts, (PieceCounts{2, 2, 0}));
  EXPECT_EQ(select(mesh, {.minVolume = 3.001}, mirrored).counts, (PieceCounts{1, 1, 0}));
}

TEST_P(Pieces, OfEqualVolumeKeepTheirOrder) {
  Soup row;
  for (int place = 0; place < 100; ++place) row.addCube({0, 3 * (place * 37 % 100), 0}, 1.25F);
  const Soup firstTwo = Soup{}.addCube({0, 0, 0}, 1.25F).addCube({0, 111, 0}, 1.25F);
  EXPECT_TRUE(isSameInOrder(select(row.mesh(), {.keepLargest = 2}).mesh, firstTwo.mesh()));
}

TEST_P(Pieces, AnOpenSkullOutranksDustAtEveryWall) {
  const glm::ivec3 dims{40};
  for (int wall = 0; wall < 6; ++wall) {
    SCOPED_TRACE(wall);
    glm::dvec3 centre{19.3};
    centre[wall / 2] = wall % 2 == 0 ? 2 : 37;
    const auto skull = [&](glm::ivec3 at) {
      const double depth = insideBall(at, centre, 16);
      const glm::dvec3 pore = glm::mix(centre, glm::dvec3{19.3}, 0.78);
      return std::min({depth, 5 - depth, -insideBall(at, pore, 1.2)});
    };
    const auto dusty = [&](glm::ivec3 at) {
      const bool isDust = at % 39 == glm::ivec3{0} || at == glm::ivec3{0, 1, 9} ||
                          at == glm::ivec3{39, 39, 20} || at == glm::ivec3{centre};
      return isDust ? 1 : std::max(skull(at), insideBall(at, 39.0 - centre, 1.5));
    };
    const Selection largest = select(extract(volumeOf(dims, dusty), {0}), {.keepLargest = 1});
    // Its outside, its inside and the pore.
    EXPECT_EQ(largest.counts, (PieceCounts{3, 1, 1}));
    EXPECT_TRUE(isSameInOrder(largest.mesh, extract(volumeOf(dims, skull), {0})));
  }
}

TEST_P(Pieces, AtAWallHaveTheVolumeThatCapsWouldGive) {
  const glm::ivec3 dims{30};
  const auto corner = [](glm::ivec3 at) { return insideBall(at, {1, 28, 2}, 9); };
  const double volume = enclosedVolumeOf(extract(volumeOf(dims, corner), {0}, capped(dims)));
  const auto withDust = [&](glm::ivec3 at) { return at == glm::ivec3{25, 3, 25} ? 1 : corner(at); };
  const Mesh mesh = extract(volumeOf(dims, withDust), {0});
  EXPECT_EQ(select(mesh, {.minVolume = volume - 0.1}).counts.pieces, 1);
  EXPECT_EQ(select(mesh, {.minVolume = volume + 0.1}).counts.pieces, 0);
}

TEST_P(Pieces, AFlatSheetIsLargeAndOwnsTheCavitiesBelowIt) {
  const glm::ivec3 dims{30};
  const auto ground = [](glm::ivec3 at) {
    return std::min(12.5 - at.z, -insideBall(at, {15, 15, 6}, 3));
  };
  const auto withBall = [&](glm::ivec3 at) {
    return at.z < 16 ? ground(at) : insideBall(at, {15, 15, 23}, 4);
  };
  const Selection largest = select(extract(volumeOf(dims, withBall), {0}), {.keepLargest = 1});
  EXPECT_EQ(largest.counts, (PieceCounts{2, 1, 1}));
  EXPECT_TRUE(isSameInOrder(largest.mesh, extract(volumeOf(dims, ground), {0})));
}

TEST_P(Pieces, TheSolidThatFillsTheWallsIsTheLargest) {
  const Soup pores = Soup{}.addCube({0, 0, 0}, 10, kIn).addCube({0, 20, 0}, 1, kIn);
  const Mesh mesh = Soup{pores}.addCube({1, 1, 1}, 8).mesh();
  EXPECT_EQ(count(mesh), (PieceCounts{3, 2, 2}));
  EXPECT_TRUE(isSameInOrder(select(mesh, {.keepLargest = 1}).mesh, pores.mesh()));
  EXPECT_TRUE(isSameInOrder(select(mesh, {.minVolume = 1e9}).mesh, pores.mesh()));
  EXPECT_EQ(select(mesh, {.fillCavities = true}).counts, PieceCounts{});

  // Pockets that open on a wall are its surface too, but no cavities.
  const Mesh porous =
      extract(volumeOf({40, 40, 40},
                       [](glm::ivec3 at) { return -insideBall((at + 6) % 13, {6, 6, 6}, 3.3); }),
              {0});
  EXPECT_EQ(count(porous), (PieceCounts{64, 1, 8}));
  EXPECT_EQ(select(porous, {.fillCavities = true}).counts, (PieceCounts{56, 1, 0}));
}

TEST_P(Pieces, ThatBendOrFaceInwardBesideASolidAreNotAroundIt) {
  const Soup solid = Soup{}.addCube({10, 0, 0}, 9);
  Soup soup = Soup{solid}.addCube({0, 3, 3}, 2, kIn).addCube({5, 7, 7}, 1, kIn);
  soup.triangles.pop_back();
  EXPECT_EQ(count(soup.mesh()), (PieceCounts{3, 3, 1}));
  EXPECT_TRUE(isSameInOrder(select(soup.mesh(), {.keepLargest = 1}).mesh, solid.mesh()));
  EXPECT_EQ(select(soup.mesh(), {.minVolume = 8}).counts.pieces, 2);
}

TEST_P(Pieces, OfAShuffledMeshAreTheSame) {
  const Mesh mesh = extract(nestedNoise(9, 20), {0.5});
  std::mt19937 random{2};
  std::vector<std::uint32_t> places(mesh.vertices.size());
  std::iota(places.begin(), places.end(), 0U);
  std::ranges::shuffle(places, random);
  Mesh shuffled;
  shuffled.reset(mesh.counts());
  for (std::size_t index = 0; index < places.size(); ++index) {
    shuffled.vertices[places[index]] = mesh.vertices[index];
  }
  std::ranges::transform(mesh.triangles, shuffled.triangles.begin(), [&](const Triangle& old) {
    return Triangle{{places[old.corners[0]], places[old.corners[1]], places[old.corners[2]]}};
  });
  std::ranges::shuffle(shuffled.triangles, random);

  const PieceFilter filter{.minVolume = 0.5};
  const Selection selection = select(shuffled, filter);
  EXPECT_TRUE(isSameSurface(selection.mesh, select(mesh, filter).mesh));
  EXPECT_TRUE(isSameInOrder(select(shuffled, filter).mesh, selection.mesh));
}

TEST_P(Pieces, LeaveOutCollapsedTrianglesAndUnusedVertices) {
  const Soup clean = Soup{}.addCube({0, 0, 0}, 1).addCube({2, 0, 0}, 2);
  Soup soup = Soup{{{7, 7, 7}}, {}}.addCube({0, 0, 0}, 1).addCube({2, 0, 0}, 2);
  soup.triangles.push_back({{1, 9, 9}});
  const Selection all = select(soup.mesh(), {});
  EXPECT_EQ(all.counts, (PieceCounts{2, 2, 0}));
  EXPECT_TRUE(isSameInOrder(all.mesh, clean.mesh()));
  EXPECT_EQ(all.mesh.vertices[0].normal, 1U);

  soup.triangles = {{{1, 9, 9}}};
  EXPECT_EQ(count(soup.mesh()), PieceCounts{});
  EXPECT_EQ(tags(soup.mesh()), std::vector<std::uint32_t>(17, 0));
  EXPECT_EQ(select(soup.mesh(), {}).mesh.counts(), MeshCounts{});
  EXPECT_EQ(select(Mesh{}, {.keepLargest = 1}).counts, PieceCounts{});
}

TEST_P(Pieces, MayBeManyOrDeep) {
  for (const glm::ivec3 dims : {glm::ivec3{32}, {30'000, 1, 1}, {1, 30'000, 1}}) {
    Soup foam = Soup{}.addBox({-1, -1, -1}, 2 * dims);
    for (std::int64_t index = 0; index < countOf(dims); ++index) {
      foam.addCube(2 * coordinatesOf(index, dims), 1, kIn);
    }
    const auto cavities = static_cast<std::uint64_t>(countOf(dims));
    EXPECT_EQ(count(foam.mesh()), (PieceCounts{cavities + 1, 1, cavities}));
  }
  Soup onion;
  for (int layer = 0; layer < 100; ++layer) {
    onion.addBox(glm::ivec3{layer}, glm::ivec3{200 - layer},
                 layer % 2 == 0 ? Soup::Facing::Out : kIn);
  }
  EXPECT_EQ(count(onion.mesh()), (PieceCounts{100, 50, 50}));
  EXPECT_EQ(select(onion.mesh(), {.fillCavities = true}).counts, (PieceCounts{1, 1, 0}));
}

TEST_P(Pieces, ThatAllOverlapAreRefused) {
  Soup heap;
  for (int copy = 0; copy < 5000; ++copy) heap.addCube({0, 0, 0}, 1, kIn);
  EXPECT_THROW(count(heap.mesh()), LimitError);
  EXPECT_EQ(count(Soup{}.addCube({0, 0, 0}, 1).mesh()), (PieceCounts{1, 1, 0}));
}

TEST_P(Pieces, CanBeCancelledAndTimed) {
  const MeshSpan mesh = upload(Soup{}.addCube({0, 0, 0}, 1).mesh());
  const auto sink = backend().makeMesh();
  const glm::dmat4 identity{1};
  Progress cancelled;
  cancelled.cancel();
  EXPECT_THROW(analyser().measure(mesh, identity, cancelled), Cancelled);
  EXPECT_THROW(analyser().select(mesh, identity, {}, *sink, cancelled), Cancelled);

  StageTimes times;
  analyser().timeStages(&times);
  analyser().select(mesh, identity, {}, *sink, Progress{});
  ASSERT_FALSE(times.empty());
  EXPECT_STREQ(times.front().name, "label");
  EXPECT_STREQ(times.back().name, "copy");
}

}  // namespace
}  // namespace isoscope::test
