#include "geometry/level.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace isoscope {
namespace {

bool isHigh(double sample, const StoredLevel& level) {
  return (sample >= level.threshold) != level.inverted;
}

TEST(StoredLevel, SplitsSamplesExactlyAsRealUnitsDo) {
  for (const ValueScale scale :
       {ValueScale{}, {0.1, 0.3}, {2.208627462, -1024}, {-1, 0}, {-0.7, 5}}) {
    for (int near = -130; near < 130; ++near) {
      for (const double level : {scale.toReal(near), scale.toReal(near + 0.5)}) {
        const StoredLevel stored = toStored({level}, SampleType::Int8, scale);
        for (int sample = -128; sample < 128; ++sample) {
          ASSERT_EQ(isHigh(sample, stored), scale.toReal(sample) >= level)
              << sample << " " << level;
        }
      }
    }
  }
}

TEST(StoredLevel, AFloatJustUnderTheLevelIsLow) {
  const StoredLevel stored = toStored({0.7}, SampleType::Float32, {});
  EXPECT_FALSE(isHigh(0.7F, stored));  // 0.699999988
  EXPECT_TRUE(isHigh(std::nextafter(0.7F, 1.0F), stored));
}

TEST(StoredLevel, OnlyInfinityReachesALevelBeyondTheType) {
  const StoredLevel stored = toStored({1e300}, SampleType::Float32, {});
  EXPECT_FALSE(isHigh(std::numeric_limits<float>::max(), stored));
  EXPECT_TRUE(isHigh(std::numeric_limits<float>::infinity(), stored));
}

}  // namespace
}  // namespace isoscope
