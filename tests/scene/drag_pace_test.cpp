#include "scene/drag_pace.hpp"

#include <gtest/gtest.h>

namespace isoscope {
namespace {

// Where a drag settles on a machine that takes `full` milliseconds at full resolution.
int settledCoarsening(DragPace& pace, glm::ivec3 dims, double full) {
  int coarsening = 0;
  for (int frame = 0; frame < 20; ++frame) {
    const int before = coarsening;
    coarsening = pace.coarsening(View::whole(dims));
    EXPECT_TRUE(frame < 15 || coarsening == before) << "it keeps changing";
    pace.observe(coarsening, full / (coarsening * coarsening));
  }
  return coarsening;
}

TEST(DragPace, IsAsFineAsTheBudgetAllows) {
  DragPace pace;
  EXPECT_EQ(settledCoarsening(pace, glm::ivec3{1000}, 30), 1);
  EXPECT_EQ(settledCoarsening(pace, glm::ivec3{1000}, 40), 2);
  EXPECT_EQ(settledCoarsening(pace, glm::ivec3{1000}, 2000), 8);
  EXPECT_EQ(settledCoarsening(pace, glm::ivec3{1000}, 5), 1);
}

TEST(DragPace, KeepsEnoughSamplesToShowTheShape) {
  DragPace pace;
  EXPECT_EQ(settledCoarsening(pace, {181, 217, 181}, 1e5), 4);
  EXPECT_EQ(settledCoarsening(pace, {2000, 2000, 9}, 1e5), 2);
  EXPECT_EQ(settledCoarsening(pace, {64, 64, 2}, 1e5), 1);
}

TEST(DragPace, IgnoresOneSlowFrame) {
  DragPace pace;
  for (const double milliseconds : {5, 60, 5, 60}) pace.observe(1, milliseconds);
  EXPECT_EQ(pace.coarsening(View::whole(glm::ivec3{1000})), 1);
}

}  // namespace
}  // namespace isoscope
