#include <array>
#include <glm/trigonometric.hpp>

#include "tests/io/single_file.hpp"

namespace isoscope::test {
namespace {

struct MrcFile {
  Values size{2, 3, 4};
  int mode = 2;
  Values start{0, 0, 0};
  Values intervals{1, 1, 1};
  Values lengths{1, 1, 1};
  Values degrees{90, 90, 90};
  Values edges{1, 2, 3};
  double highest = 0;
  int spaceGroup = 1;
  int extendedSize = 0;
  std::optional<int> imodFlags;
  Values origin{0, 0, 0};
  std::string stamps = "MAP DD";
  ByteOrder order = ByteOrder::Little;
  std::optional<std::string> samples;

  std::string bytes() const {
    const auto integers = [&](const Values& values) { return bytesOf<int>(values, order); };
    const auto reals = [&](const Values& values) { return bytesOf<float>(values, order); };
    std::string file = integers(size) + integers({1.0 * mode}) + integers(start) +
                       integers(intervals) + reals(lengths) + reals(degrees) + integers(edges) +
                       reals({0, highest, 0}) + integers({1.0 * spaceGroup, 1.0 * extendedSize});
    file.resize(152);
    if (imodFlags) file += "IMOD" + integers({1.0 * *imodFlags});
    file.resize(196);
    file += reals(origin) + stamps;
    file.resize(1024);
    return file + noise(std::max(extendedSize, 0)) + samples.value_or(reals(ramp(24)));
  }
};

class Mrc : public SingleFileTest {
 protected:
  Volume load(const MrcFile& file, const ReadOptions& options = {}) {
    return read("a.MRC", file.bytes(), options);
  }
  std::string errorOf(const MrcFile& file) { return errorReading("a.map", file.bytes()); }
};

TEST_F(Mrc, ReadsEachModeInEitherOrderWhateverTheStamps) {
  const std::pair<int, SampleType> modes[] = {{0, SampleType::Int8},
                                              {1, SampleType::Int16},
                                              {2, SampleType::Float32},
                                              {6, SampleType::UInt16}};
  for (const auto& [mode, type] : modes) {
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
      for (const char* stamps : {"MAP DA", "MAP \x11\x11", "MAP", ""}) {
        const MrcFile file{.mode = mode,
                           .extendedSize = 83,
                           .stamps = stamps,
                           .order = order,
                           .samples = bytesOf(type, ramp(24), order)};
        const Volume volume = read("none", file.bytes());
        EXPECT_EQ(volume.info.type, type);
        EXPECT_EQ(volume.info.grid.dims, glm::ivec3(2, 3, 4));
        EXPECT_EQ(volume.info.grid.units, "angstrom");
        EXPECT_EQ(valuesOf(volume), ramp(24));
        EXPECT_THAT(warnings, IsEmpty());
      }
    }
  }
  expectKnownByContent(MrcFile{}.bytes(), ramp(24));
}

TEST_F(Mrc, BytesAreSignedUnlessImodSaysOtherwise) {
  MrcFile file{
      .size = {4, 1, 1}, .mode = 0, .samples = bytesOf<std::uint8_t>(Values{0, 127, 128, 255})};
  EXPECT_THAT(valuesOf(load(file)), ElementsAre(0, 127, -128, -1));
  file.highest = 255;
  EXPECT_THAT(valuesOf(load(file)), ElementsAre(0, 127, -128, -1));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("read as signed")));
  file.imodFlags = 9;
  EXPECT_THAT(valuesOf(load(file)), ElementsAre(0, 127, -128, -1));
  file.imodFlags = 8;
  EXPECT_THAT(valuesOf(load(file)), ElementsAre(0, 127, 128, 255));
  file.imodFlags = 16;
  EXPECT_THAT(errorOf(file), HasSubstr("4-bit"));
}

TEST_F(Mrc, WidensEveryHalfFloat) {
  const Volume volume =
      load({.size = {256, 256, 1}, .mode = 12, .samples = bytesOf<std::uint16_t>(ramp(65536))});
  ASSERT_EQ(volume.info.type, SampleType::Float32);
  for (int bits = 0; bits < 65536; ++bits) {
    const float found = volume.samples<float>()[bits];
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    ASSERT_EQ(std::signbit(found), bits >= 32768) << bits;
    if (exponent == 31) {
      ASSERT_TRUE(fraction == 0 ? std::isinf(found) : std::isnan(found)) << bits;
    } else {
      ASSERT_EQ(std::abs(found),
                std::ldexp(fraction + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25));
    }
  }
}

TEST_F(Mrc, ColourBecomesLuminance) {
  const Volume volume =
      load({.size = {2, 1, 1}, .mode = 16, .samples = "\x09\x09\x09\x01\x65\x01"});
  EXPECT_THAT(valuesOf(volume), ElementsAre(9, 73));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

TEST_F(Mrc, AllSixAxisOrdersPlaceSamplesAlike) {
  const glm::ivec3 size{2, 3, 4};
  const glm::ivec3 start{-60, 5, 7};
  std::array edges{0, 1, 2};
  do {
    MrcFile file{.intervals = {100, 10, 20}, .lengths = {164, 20, 60}};
    for (int axis = 0; axis < 3; ++axis) {
      file.size[axis] = size[edges[axis]];
      file.start[axis] = start[edges[axis]];
      file.edges[axis] = edges[axis] + 1;
    }
    const Grid grid = load(file).info.grid;
    EXPECT_LT(glm::distance(grid.bounds().low, glm::dvec3(-98.4, 10, 21)), 1e-9);
    EXPECT_LT(glm::distance(grid.bounds().high, glm::dvec3(-96.76, 14, 30)), 1e-9);
    for (int axis = 0; axis < 3; ++axis) EXPECT_GT(grid.indexToWorld[axis][edges[axis]], 0);
  } while (std::ranges::next_permutation(edges).found);
}

TEST_F(Mrc, AnOriginWinsOverTheStart) {
  MrcFile file{.start = {1, 2, 3}, .edges = {2, 1, 3}, .origin = {-5, 0, 7}};
  EXPECT_TRUE(hasRows(load(file), {0, 1, 0, -5, 1, 0, 0, 0, 0, 0, 1, 7}));
  for (const double junk : Values{NAN, 1e-40, 1e30}) {
    file.origin = {0, junk, 0};
    EXPECT_TRUE(hasRows(load(file), {0, 1, 0, 2, 1, 0, 0, 1, 0, 0, 1, 3}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("ORIGIN")));
  }
}

TEST_F(Mrc, OldHeadersKeepTheirOriginAndMayLackACell) {
  EXPECT_TRUE(hasRows(load({.stamps = bytesOf<float>(Values{7, 5, 6})}),
                      {1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7}));
  const Values identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
  EXPECT_TRUE(hasRows(load({.stamps = bytesOf<float>(Values{0, 0, 0.5})}), identity));
  EXPECT_TRUE(hasRows(load({.degrees = {0, 0, 0}, .edges = {0, 0, 0}, .stamps = ""}), identity));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no axis order")));
  EXPECT_TRUE(hasRows(load({.intervals = {0, 1, 1}, .lengths = {5, -1, NAN}}), identity));
  EXPECT_EQ(warnings.size(), 3);
  EXPECT_TRUE(hasRows(load({.degrees = {20, 30, 170}}), identity));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("right angles")));
}

TEST_F(Mrc, KeepsNanAndPassesOverLatinLabels) {
  const MrcFile file{.size = {2, 1, 1}, .samples = bytesOf<float>({NAN, 1})};
  EXPECT_THAT(valuesOf(read("a.MAP", file.bytes().replace(224, 4, "Caf\xE9"))),
              ElementsAre(testing::IsNan(), 1));
}

TEST_F(Mrc, SkewedCellsHaveTheirAngles) {
  const glm::dmat4 axes =
      load({.start = {1, 1, 1}, .lengths = {2, 3, 4}, .degrees = {70, 100, 120}})
          .info.grid.indexToWorld;
  EXPECT_NEAR(glm::dot(axes[1], axes[2]), 12 * std::cos(glm::radians(70.0)), 1e-9);
  EXPECT_NEAR(glm::dot(axes[0], axes[2]), 8 * std::cos(glm::radians(100.0)), 1e-9);
  EXPECT_NEAR(glm::dot(axes[0], axes[1]), -3, 1e-9);
  EXPECT_NEAR(glm::length(axes[2]), 4, 1e-9);
  EXPECT_EQ(axes[0], glm::dvec4(2, 0, 0, 0));
  EXPECT_EQ(axes[1].z, 0);
  EXPECT_GT(glm::determinant(axes), 0);
  EXPECT_NEAR(axes[3].x, axes[0].x + axes[1].x + axes[2].x, 1e-9);
}

TEST_F(Mrc, AStackOfVolumesIsFrames) {
  const Volume volume =
      load({.intervals = {2, 3, 2}, .lengths = {2, 3, 6}, .spaceGroup = 401}, {.frame = 1});
  EXPECT_EQ(volume.info.frames, 2);
  EXPECT_EQ(volume.info.grid.spacing(), glm::dvec3(1, 1, 3));
  EXPECT_EQ(valuesOf(volume), ramp(12, 12));
  EXPECT_THAT(errorOf({.intervals = {2, 3, 3}, .spaceGroup = 401}), HasSubstr("do not divide"));
}

TEST_F(Mrc, RefusesWhatItCannotRead) {
  for (const int mode : {3, 4, 101}) EXPECT_THAT(errorOf({.mode = mode}), HasSubstr("has mode"));
  EXPECT_THAT(errorOf({.edges = {1, 1, 3}}), HasSubstr("1, 1, 3"));
  EXPECT_THAT(errorOf({.extendedSize = -4}), HasSubstr("damaged"));
  EXPECT_THAT(errorOf({.size = Values(3, 1e5)}), HasSubstr("expected 4,000,000,000,001,024"));
  EXPECT_THAT(errorReading("a", MrcFile{.stamps = ""}.bytes().replace(96, 2, "\xA0\xC0")),
              HasSubstr("DeltaVision"));
  expectDamageIsSafe("a.mrc", MrcFile{}.bytes(), 1120);
}

TEST_F(Mrc, LeavesLabelsInARawFileAlone) {
  Values labels(512, 1);
  labels[17] = 2;
  labels[18] = 3;
  EXPECT_EQ(valuesOf(read("a_8x8x8_int32.raw", bytesOf<int>(labels))), labels);
}

}  // namespace
}  // namespace isoscope::test
