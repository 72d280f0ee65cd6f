// Crops, steps and caps.
#include "tests/geometry/backend_test.hpp"

namespace isoscope::test {
namespace {

TEST_P(OnEachExtractor, ASolidAtAWallIsOpenThereUnlessCapped) {
  const glm::ivec3 dims{33, 16, 17};
  for (int wall = 0; wall < 6; ++wall) {
    const int axis = wall / 2;
    glm::dvec3 centre = glm::dvec3{dims} / 2.1;
    centre[axis] = wall % 2 * (dims[axis] - 1);
    const Volume half = ball(dims, centre, 6);

    const Mesh open = extract(half, {0});
    ASSERT_TRUE(isSound(open));
    EXPECT_FALSE(rimOf(open).empty());
    for (const glm::vec3 point : rimOf(open)) EXPECT_EQ(point[axis], centre[axis]);

    const Mesh closed = extract(half, {0}, capped(dims));
    ASSERT_TRUE(isClosed(closed));
    EXPECT_NEAR(enclosedVolumeOf(closed), 452.4, 10);
    EXPECT_EQ(boundsOf(closed), boundsOf(open));
  }
}

TEST_P(OnEachExtractor, AVolumeThatIsAllInsideIsCappedToItsBox) {
  const glm::ivec3 dims{63, 23, 31};
  for (const Level level : {Level{-1, Inside::Above}, Level{300, Inside::Below}}) {
    const Mesh mesh = extract(noise<std::uint8_t>(dims, 1, 0, 255), level, capped(dims));
    ASSERT_TRUE(isClosed(mesh));
    EXPECT_EQ(boundsOf(mesh), (Box{{0, 0, 0}, dims - 1}));
    EXPECT_NEAR(enclosedVolumeOf(mesh), 62 * 22 * 30, 0.5);
  }
}

TEST_P(OnEachExtractor, CapsCloseRandomVolumes) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const glm::ivec3 dims{2 + 5 * seed % 71, 2 + seed % 9, 9 - seed % 8};
    const Inside inside = seed % 2 == 0 ? Inside::Above : Inside::Below;
    const Mesh mesh = extract(noise<std::int8_t>(dims, seed, -2, 2), {0, inside}, capped(dims));
    EXPECT_TRUE(isClosed(mesh)) << seed;
    EXPECT_GT(enclosedVolumeOf(mesh), 0) << seed;
  }
}

TEST_P(OnEachExtractor, ACropChangesNothingThatItKeeps) {
  const glm::ivec3 dims{90, 30, 30};
  const Volume volume = ball(dims, {50.2, 15.1, 14.3}, 6.5);
  // The box ends just beyond the surface, so its normals need the halo.
  const View crop{.begin = {43, 8, 7}, .end = {58, 23, 22}};
  EXPECT_TRUE(isSameSurface(extract(volume, {0}, crop), extract(volume, {0})));
}

TEST_P(OnEachExtractor, AStepMeshesEveryNthSampleInPlace) {
  const Volume fine = noise({100, 29, 20}, 3, 0, 99);
  const View view{.begin = {1, 0, 2}, .end = fine.info.grid.dims, .step = 3, .offset = {0, 0, 500}};
  const Volume coarse = volumeOf(view.dims(), [&](glm::ivec3 at) {
    return fine.samples<float>()[flatIndex(view.begin + at * 3, fine.info.grid.dims)];
  });
  const Mesh stepped = extract(fine, {50.5}, view);
  const Mesh expected = extract(coarse, {50.5});
  ASSERT_EQ(stepped.counts(), expected.counts());
  for (std::size_t index = 0; index < stepped.vertices.size(); ++index) {
    const glm::vec3 moved = expected.vertices[index].position * 3.0F + glm::vec3{1, 0, 502};
    ASSERT_LT(glm::distance(stepped.vertices[index].position, moved), 1e-4);
    ASSERT_EQ(stepped.vertices[index].normal, expected.vertices[index].normal);
  }
}

}  // namespace
}  // namespace isoscope::test
