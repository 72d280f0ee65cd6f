#include <zlib.h>

#include "tests/io/images/image_files.hpp"

namespace isoscope::test {
namespace {

class Slices : public ReaderTest {
 protected:
  void writeSlice(const std::string& name, int value) {
    folder.write(name, name.ends_with(".png")
                           ? PngImage{.pixels = std::string(2, static_cast<char>(value))}.bytes()
                           : tiffOf(numberedPages(1, "", value)));
  }
  Values valuesOfPng(const PngImage& image, const ReadOptions& options = {}) {
    return valuesOf(read("a.png", image.bytes(), options));
  }
};

TEST_F(Slices, ComeInNumericOrderWithAWarningAboutAGap) {
  for (const int i : {1, 2, 3, 4, 6, 7, 8, 9, 10}) writeSlice("s" + std::to_string(i) + ".png", i);
  folder.write("Thumbs.db", noise(100));
  folder.write("._s1.png", noise(100));
  folder.write("s5.txt", "lost");
  std::filesystem::create_directory(folder / "s11.png");
  const Volume volume = open(".");
  EXPECT_EQ(valuesOf(volume), valuesOfPages({1, 2, 3, 4, 6, 7, 8, 9, 10}));
  EXPECT_EQ(volume.info.format, "png");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("between s4.png and s6.png")));
}

TEST_F(Slices, OtherNamesSizesAndStacksAreSeries) {
  for (const int i : {1, 2}) writeSlice("mask" + std::to_string(i) + ".png", i);
  for (const int i : {8, 9, 10}) writeSlice("Côte 2_" + std::to_string(i) + ".TIF", i);
  folder.write("Côte 2_11.TIF", tiffOf({{.width = 50, .height = 50}}));
  folder.write("stack.tif", tiffOf(numberedPages(2, "", 20)));
  const Volume volume = open(".");
  EXPECT_EQ(valuesOf(volume), valuesOfPages({8, 9, 10}));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("4 series"), HasSubstr("Côte 2_8.TIF to"))));
  EXPECT_EQ(valuesOf(open(".", {.series = 0})), valuesOfPages({20, 21}));
  EXPECT_EQ(valuesOf(open(".", {.series = 3})), valuesOfPages({1, 2}));
}

TEST_F(Slices, LabelledNumbersAreChannelsAndFrames) {
  for (int i = 0; i < 12; ++i) {
    writeSlice("a_t" + std::to_string(i / 4) + "_z" + std::to_string(i / 2 % 2) + "_ch" +
                   std::to_string(i % 2) + ".png",
               i);
  }
  const Volume volume = open(".", {.frame = 2, .channel = 1});
  EXPECT_EQ(valuesOf(volume), valuesOfPages({9, 11}));
  EXPECT_EQ(volume.info.frames, 3);
  EXPECT_EQ(volume.info.channels, 2);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Slices, ASecondNumberSetsSeriesApartUnlessTheFirstNeverRepeats) {
  for (int i = 0; i < 6; ++i) {
    writeSlice("a" + std::to_string(i / 3) + "_" + std::to_string(i % 3) + ".png", i);
    writeSlice("b" + std::to_string(i) + "_at" + std::to_string(50 - i) + ".png", i);
  }
  EXPECT_EQ(valuesOf(open(".", {.series = 1})), valuesOfPages({3, 4, 5}));
  EXPECT_EQ(valuesOf(open(".", {.series = 2})), valuesOfPages(ramp(6)));
}

TEST_F(Slices, TheLastNumberOfAFullGridIsTheSlice) {
  for (int i = 0; i < 8; ++i) {
    writeSlice("img_" + std::to_string(i / 2) + "_GFP_" + std::to_string(i % 2) + ".png", i);
  }
  EXPECT_EQ(valuesOf(open(".", {.series = 3})), valuesOfPages({6, 7}));
  std::filesystem::remove(folder / "img_3_GFP_1.png");
  EXPECT_EQ(valuesOf(open(".")), valuesOfPages({0, 2, 4, 6}));
}

TEST_F(Slices, ACycleIsAFrame) {
  for (int i = 0; i < 8; ++i) {
    writeSlice("a_Cycle" + std::to_string(i / 2) + "_Ch2_" + std::to_string(i % 2) + ".png", i);
  }
  EXPECT_EQ(valuesOf(open(".", {.frame = 3})), valuesOfPages({6, 7}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Slices, FromImageJWithoutASpacingSaySo) {
  for (const char* name : {"s0.tif", "s1.tif"}) {
    folder.write(name, tiffOf({{.description = "ImageJ=1\nunit=mm",
                                .moreTags = resolutionTags(2, 2, RESUNIT_NONE)}}));
  }
  EXPECT_TRUE(hasRows(open("."), {0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no spacing along z")));
}

TEST_F(Slices, TakeTheSpacingOfTheFirst) {
  for (const char* name : {"s0.tif", "s1.tif"}) {
    folder.write(name, tiffOf({{.description = "ImageJ=1\nunit=mm\nspacing=3",
                                .moreTags = resolutionTags(2, 2, RESUNIT_NONE)}}));
  }
  EXPECT_TRUE(hasRows(open("."), {0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 3, 0}));
}

TEST_F(Slices, ADamagedOrRepeatedSliceIsNamed) {
  for (const int i : {1, 2}) writeSlice("s" + std::to_string(i) + ".png", i);
  const std::string whole = readFile(folder / "s1.png");
  for (const std::size_t size : {std::size_t{0}, std::size_t{20}, whole.size() - 14}) {
    folder.write("s3.png", whole.substr(0, size));
    EXPECT_THAT(errorOpening("."), HasSubstr("s3.png")) << size;
  }
  std::filesystem::remove(folder / "s3.png");
  writeSlice("s01.png", 1);
  EXPECT_THAT(errorOpening("."), HasSubstr("s01.png and s1.png have the same number"));
}

TEST_F(Slices, OneFileIsOneSliceAndPointsToItsFolder) {
  for (const std::string extension : {".png", ".tif"}) {
    writeSlice("s1" + extension, 1);
    EXPECT_EQ(open("s1" + extension).info.grid.dims, glm::ivec3(2, 1, 1));
    EXPECT_THAT(warnings, IsEmpty());
    writeSlice("s2" + extension, 2);
    EXPECT_EQ(valuesOf(open("s2" + extension)), valuesOfPages({2}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("open the folder \"" + folder.path().string())));
  }
}

TEST_F(Slices, AFolderWithOnePictureSaysSo) {
  writeSlice("screenshot.png", 1);
  EXPECT_EQ(valuesOf(open(".")), valuesOfPages({1}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("only one slice, screenshot.png")));
}

TEST_F(Slices, EveryKindOfPngIsRead) {
  const Values values = ramp(11 * 9, 0, 600);
  PngImage deep{.width = 11,
                .height = 9,
                .pixels = bytesOf<std::uint16_t>(values, ByteOrder::Big),
                .bits = 16};
  EXPECT_EQ(valuesOfPng(deep), values);
  deep.interlaced = true;
  EXPECT_EQ(valuesOf(read("A.PNG.gz", gzip(deep.bytes()))), values);
  EXPECT_THAT(valuesOfPng({.pixels = "\x80", .bits = 1, .interlaced = true}), ElementsAre(255, 0));
  EXPECT_THAT(valuesOfPng({.pixels = "\1\2\3\4", .colourType = 4}, {.channel = 1}),
              ElementsAre(2, 4));
  EXPECT_THAT(valuesOfPng({.pixels = "\x10", .bits = 4, .colourType = 3, .palette = "AAAaaa"}),
              ElementsAre('a', 'A'));
  EXPECT_THAT(valuesOfPng({.pixels = "\x10", .bits = 4, .colourType = 3, .palette = "ABCabc"}),
              ElementsAre(1, 0));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("indices")));
  EXPECT_THAT(valuesOfPng({.width = 1, .pixels = "\xc8\x64\x32\x01", .colourType = 6}),
              ElementsAre(118));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

TEST_F(Slices, APngThatClaimsTooMuchIsRefusedBeforeAllocating) {
  std::string file = PngImage{}.bytes();
  file.replace(16, 8, bytesOf<std::uint32_t>({1e6, 1e6}, ByteOrder::Big));
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17);
  file.replace(29, 4, bytesOf<std::uint32_t, uLong>({sum}, ByteOrder::Big));
  EXPECT_THAT(errorReading("a.png", file), HasSubstr("too short for its width"));
}

TEST_F(Slices, ADamagedPngIsRefusedInSilence) {
  const std::string file = PngImage{.width = 9, .height = 9, .pixels = noise(81)}.bytes();
  testing::internal::CaptureStderr();
  for (std::size_t at = 1; at < file.size(); ++at) {
    std::string damaged = file;
    damaged[at] ^= 1;
    EXPECT_NE(errorReading("a.png", damaged), "") << at;
    EXPECT_NE(errorReading("a.png", file.substr(0, at)), "") << at;
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace isoscope::test
