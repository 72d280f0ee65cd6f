#include <gmock/gmock.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <random>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "core/text.hpp"
#include "core/vertex.hpp"
#include "core/volume.hpp"

namespace isoscope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, ReadsNumbersAsPeopleTypeThem) {
  EXPECT_EQ(parseNumber(" +1.5\r"), 1.5);
  EXPECT_EQ(parseNumber("\u22122"), -2);
  EXPECT_EQ(parseNumber("1.25D2"), 125);
  EXPECT_EQ(parseInteger("+12"), 12);
  for (const char* bad : {"", "1,5", "1.5mm", "+-1", "0x10", "1e999"}) {
    EXPECT_EQ(parseNumber(bad), std::nullopt) << bad;
  }
  EXPECT_EQ(parseInteger("1.0"), std::nullopt);
}

TEST(Text, FormatsCountsAndSizes) {
  EXPECT_EQ(formatCount(999), "999");
  EXPECT_EQ(formatCount(1518688), "1,518,688");
  EXPECT_EQ(formatBytes(3 << 29), "1.5 GiB");
  EXPECT_EQ(formatBytes(~0ULL), "16.0 EiB");
}

TEST(Text, PrintableIsOneLineOfUtf8) {
  EXPECT_EQ(printable("cr\u00e2ne \u5934"), "cr\u00e2ne \u5934");
  EXPECT_EQ(printable("\xB5m"), "\u00b5m");
  EXPECT_EQ(printable("a\n\x1B[2J"), "a??[2J");
  EXPECT_EQ(printable("\xE2\x82"), "\u00e2?");
}

TEST(Normal, SurvivesPacking) {
  std::mt19937 random{1};
  std::normal_distribution<float> gauss;
  for (int i = 0; i < 100000; ++i) {
    const glm::vec3 normal = glm::normalize(glm::vec3{gauss(random), gauss(random), gauss(random)});
    const glm::vec3 unpacked = glm::normalize(unpackNormal(packNormal(normal * 1e20F)));
    ASSERT_LT(glm::distance(unpacked, normal), glm::radians(0.005F));
  }
}

TEST(Normal, AxesAreExact) {
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal{0};
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    EXPECT_EQ(unpackNormal(packNormal(normal)), normal);
  }
}

TEST(Grid, BoundsHoldAMirroredGrid) {
  const Grid grid{{3, 5, 2}, axisAlignedTransform({-2, 1, 4}, {10, 0, -1})};
  EXPECT_EQ(grid.bounds(), (Box{{6, 0, -1}, {10, 4, 3}}));
  EXPECT_EQ(grid.spacing(), glm::dvec3(2, 1, 4));
  EXPECT_TRUE(mirrors(grid.indexToWorld));
}

TEST(SampleType, NamesAndTypesAgree) {
  for (const SampleType type : kSampleTypes) {
    EXPECT_EQ(sampleTypeNamed(nameOf(type)), type);
    EXPECT_EQ(visitSampleType(type, []<class T>(T) { return sampleTypeOf<T>(); }), type);
  }
}

TEST(Volume, RefusesWhatMemoryCannotHold) {
  EXPECT_THAT([] { Volume::allocate({.grid = {.dims = glm::ivec3{100000}}}); },
              ThrowsMessage<LimitError>(HasSubstr("100000x100000x100000 samples: it needs 909.5")));
}

TEST(Progress, ReportsWholeHundredthsAndCancels) {
  std::vector<double> seen;
  Progress progress{[&](const Progress::State& state) { seen.push_back(state.fraction); }};
  progress.begin("Reading");
  for (const double fraction : {0.001, 0.5, 0.505, 1.0}) progress.advance(fraction);
  EXPECT_THAT(seen, ElementsAre(0, 0.5, 1));
  progress.cancel();
  EXPECT_THROW(progress.advance(1), Cancelled);
}

}  // namespace
}  // namespace isoscope
