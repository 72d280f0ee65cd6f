#include <fmt/core.h>

#include "tests/io/images/image_files.hpp"

namespace isoscope::test {
namespace {

class TiffSets : public ReaderTest {
 protected:
  void writeSlice(const std::string& name, int value, const std::string& description = "") {
    folder.write(name, tiffOf(numberedPages(1, description, value)));
  }
};

// Of 3 slices, 2 channels and 2 frames.
std::string wholeOme(std::string_view order, std::string_view data = "<TiffData/>") {
  return fmt::format(
      "<OME UUID='urn:uuid:0'><Image><Pixels SizeX='2' SizeY='1' SizeZ='3' SizeC='2' SizeT='2' "
      "PhysicalSizeZ='5' DimensionOrder='{}'>{}</Pixels></Image></OME>",
      order, data);
}

TEST_F(TiffSets, SlicesThatEachDescribeTheStackOpenAsItFromAnyFileOrTheFolder) {
  std::string named;
  std::string paged;
  for (int i = 0; i < 12; ++i) {
    paged += fmt::format("<TiffData FirstC='{}' FirstZ='{}' FirstT='{}' IFD='{}'/>", i % 2,
                         i / 2 % 3, i / 6, i);
    named += fmt::format(
        "<TiffData FirstC='{0}' FirstZ='{1}' FirstT='{2}' PlaneCount='1'>"
        "<UUID FileName='s{3}.tif'>urn:uuid:{3}</UUID></TiffData>",
        i % 2, i / 2 % 3, i / 6, i);
  }
  for (const std::string& description :
       {wholeOme("XYCZT"), wholeOme("XYCZT", ""), wholeOme("XYZCT", named),
        wholeOme("XYZCT", paged),
        wholeOme("XYCZT", "<TiffData PlaneCount='12'><UUID FileName='all.tif'/></TiffData>"),
        std::string{"ImageJ=1\nimages=12\nchannels=2\nslices=3\nframes=2\nspacing=5"}}) {
    for (int i = 0; i < 12; ++i) writeSlice(fmt::format("s{}.tif", i), i, description);
    for (const char* name : {".", "s0.tif", "s7.tif"}) {
      SCOPED_TRACE(name + (" " + description));
      const Volume volume = open(name, {.channel = 1});
      EXPECT_EQ(valuesOf(volume), valuesOfPages({1, 3, 5}));
      EXPECT_EQ(volume.info.grid.spacing().z, 5);
      EXPECT_EQ(volume.info.frames, 2);
      EXPECT_THAT(warnings, IsEmpty());
      EXPECT_EQ(valuesOf(open(name, {.frame = 1})), valuesOfPages({6, 8, 10}));
    }
  }
}

TEST_F(TiffSets, LabelsInTheNamesWinOverTheOrderThatIsDescribed) {
  for (int i = 0; i < 12; ++i) {
    writeSlice(fmt::format("t{}_z{}_c{}.tif", i / 6, i / 2 % 3, i % 2), i, wholeOme("XYZCT"));
  }
  EXPECT_EQ(valuesOf(open("t0_z1_c0.tif", {.frame = 1, .channel = 1})), valuesOfPages({7, 9, 11}));
}

TEST_F(TiffSets, TooFewSlicesForTheirDescriptionSaySo) {
  for (int i = 0; i < 5; ++i) writeSlice(fmt::format("s{}.tif", i), i, wholeOme("XYZCT"));
  EXPECT_EQ(valuesOf(open(".")), valuesOfPages(ramp(5)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("12 planes, but 5 were found")));
  EXPECT_THAT(errorOpening("s1.tif"), HasSubstr("lacks page 2"));
}

TEST_F(TiffSets, MicroManagerNamesGiveFrameChannelAndSlice) {
  for (const int slices : {3, 1}) {
    for (int i = 0; i < 4 * 2 * slices; ++i) {
      writeSlice(fmt::format("{}/img_{:09}_{}_{:03}.tif", slices, i / (2 * slices),
                             i / slices % 2 == 0 ? "Cy5" : "GFP_488", i % slices),
                 i);
    }
    const Volume volume = open(std::to_string(slices), {.frame = 3, .channel = 1});
    EXPECT_EQ(valuesOf(volume), valuesOfPages(ramp(slices, 7 * slices)));
    EXPECT_EQ(volume.info.frames, 4);
    EXPECT_EQ(volume.info.channels, 2);
    EXPECT_THAT(volume.info.allSeries, IsEmpty());
  }
}

}  // namespace
}  // namespace isoscope::test
