#include "render/camera.hpp"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <limits>

namespace isoscope {
namespace {

constexpr Box kBox{{-3, 10, 100}, {5, 14, 106}};

Camera fitted(const Box& box, ViewAngles angles = {}, double aspect = 1.5) {
  Camera camera;
  camera.look(angles);
  camera.fit(box, aspect);
  return camera;
}

/// The largest share of the viewport's half-width or half-height that a corner reaches.
double reachOf(const Box& box, const Camera& camera, double aspect) {
  double reach = 0;
  for (int i = 0; i < 8; ++i) {
    const glm::dvec3 corner{(i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y,
                            (i & 4 ? box.high : box.low).z};
    const glm::dvec2 seen = camera.project(corner);
    reach = std::max({reach, 2 * std::abs(seen.x) / aspect, 2 * std::abs(seen.y)});
  }
  return reach;
}

TEST(Camera, FitFillsTheViewportAndKeepsTheDirection) {
  for (const double aspect : {0.3, 1.0, 2.5}) {
    for (const ViewAngles angles : {ViewAngles{}, ViewAngles{90, 0}, ViewAngles{-20, 130}}) {
      const Camera camera = fitted(kBox, angles, aspect);
      EXPECT_NEAR(reachOf(kBox, camera, aspect), 0.9, 1e-9);
      EXPECT_EQ(camera.angles(), angles);
    }
  }
}

TEST(Camera, FitsPointsLinesAndEmptyViewports) {
  for (const Box& box : {Box{}, Box{{1, 2, 3}, {1, 2, 3}}, Box{{0, 0, 0}, {0, 9, 0}}}) {
    for (const double aspect : {1.0, 0.0, std::numeric_limits<double>::quiet_NaN()}) {
      const Camera camera = fitted(box, {0, 0}, aspect);
      EXPECT_LT(camera.toView(box.high).z, -0.1);
      EXPECT_LT(reachOf(box, camera, 1), 1);
    }
  }
}

TEST(Camera, NamesTheSidesOfAnRasHead) {
  const std::pair<const char*, glm::dvec3> views[] = {{"front", {0, 1, 0}}, {"back", {0, -1, 0}},
                                                      {"left", {-1, 0, 0}}, {"right", {1, 0, 0}},
                                                      {"top", {0, 0, 1}},   {"bottom", {0, 0, -1}}};
  for (const auto& [name, toEye] : views) {
    const glm::dmat3 axes = fitted(kBox, viewNamed(name).value_or(ViewAngles{})).axes();
    const glm::dvec3 up = toEye.z == 0 ? glm::dvec3{0, 0, 1} : glm::dvec3{0, 1, 0};
    EXPECT_LT(glm::distance(axes[2], toEye), 1e-12) << name;
    EXPECT_LT(glm::distance(axes[1], up), 1e-12) << name;
    EXPECT_LT(glm::distance(axes[0], glm::cross(up, toEye)), 1e-12) << name;
  }
  EXPECT_EQ(viewNamed("sideways"), std::nullopt);
}

TEST(Camera, PanKeepsThePivotUnderTheCursor) {
  Camera camera = fitted(kBox);
  const glm::dvec3 grabbed = camera.pivot();
  camera.pan({0.2, -0.35});
  EXPECT_LT(glm::distance(camera.project(grabbed), {0.2, -0.35}), 1e-12);
}

TEST(Camera, ZoomKeepsWhatIsUnderTheCursorAndCanBeUndone) {
  const Camera before = fitted(kBox);
  const glm::dvec3 target = before.pivot() + before.axes() * glm::dvec3{2, 1, 0};
  const glm::dvec2 cursor = before.project(target);
  Camera camera = before;
  camera.zoom(5, cursor);
  EXPECT_NE(camera, before);
  EXPECT_LT(camera.distance(), before.distance());
  EXPECT_LT(glm::distance(camera.project(target), cursor), 1e-12);
  camera.zoom(-5, cursor);
  EXPECT_LT(glm::distance(camera.pivot(), before.pivot()), 1e-12);
}

TEST(Camera, ZoomStopsAtBothEnds) {
  for (const double steps : {1e6, -1e6}) {
    Camera camera = fitted(kBox);
    camera.zoom(steps, {0.1, 0.1});
    const Camera stopped = camera;
    camera.zoom(steps, {0.3, 0});
    EXPECT_EQ(camera, stopped);
    EXPECT_TRUE(std::isnormal(camera.distance()));
  }
}

TEST(Camera, OrbitCrossesThePolesWithoutAFlip) {
  Camera camera = fitted(kBox);
  const glm::dmat3 start = camera.axes();
  for (int step = 0; step < 200; ++step) {
    const glm::dmat3 before = camera.axes();
    camera.orbit({0, 0.01});
    EXPECT_GT(glm::dot(camera.axes()[1], before[1]), 0.999);
  }
  EXPECT_LT(glm::distance(camera.axes()[2], start[2]), 1e-9);
}

TEST(Camera, TheNearSideFollowsAnOrbitEvenUpsideDown) {
  for (const double elevation : {-150, -40, 20, 120}) {
    Camera camera = fitted(kBox, {10, elevation});
    const glm::dvec3 grabbed = camera.pivot() + camera.axes()[2];
    camera.orbit({0.02, 0.02});
    EXPECT_GT(camera.project(grabbed).x, 0) << elevation;
    EXPECT_GT(camera.project(grabbed).y, 0) << elevation;
  }
}

}  // namespace
}  // namespace isoscope
