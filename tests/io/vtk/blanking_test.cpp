#include "tests/io/vtk/vtk_files.hpp"

namespace isoscope::test {
namespace {

using VtkBlanking = ReaderTest;
using testing::IsNan;

// Four points in a row.
std::string rowOfFour(const std::string& pointFlags, const std::string& cellFlags = "") {
  return vti("WholeExtent='0 3 0 0 0 0'",
             piece("0 3 0 0 0 0", pointFlags + textArray("Name='p'", {1, 2, 3, 4}),
                   textArray("Name='c'", {5, 6, 7}) + cellFlags));
}

std::string ghosts(const Values& flags) { return textArray("Name='vtkGhostType'", flags); }

TEST_F(VtkBlanking, AHiddenPointIsMissingAndSoAreItsCells) {
  for (const std::string& flags :
       {ghosts({0, 1, 0, 3}), textArray("Name='vtkValidPointMask'", {1, 1, 1, 0})}) {
    const Volume volume = read("a", rowOfFour(flags));
    EXPECT_THAT(valuesOf(volume), ElementsAre(1, 2, 3, IsNan()));
    EXPECT_EQ(volume.info.type, SampleType::Float32);
    EXPECT_THAT(warnings, testing::Contains(HasSubstr("hides 1 of its 4 points")));
    EXPECT_THAT(valuesOf(open("a", {.channel = 1})), ElementsAre(5, 6, IsNan()));
    EXPECT_EQ(open("a", {.channel = 2}).info.type, SampleType::Int16);
  }
}

TEST_F(VtkBlanking, AHiddenCellIsMissingAndSoAreThePointsOfNoOther) {
  EXPECT_THAT(valuesOf(read("a", rowOfFour("", ghosts({32, 33, 1})))),
              ElementsAre(IsNan(), IsNan(), 3, 4));
  EXPECT_THAT(valuesOf(open("a", {.channel = 1})), ElementsAre(IsNan(), IsNan(), 7));
}

TEST_F(VtkBlanking, DuplicatesStayDataOfTheirType) {
  const Volume volume = read("a", rowOfFour(ghosts({1, 0, 0, 1}), ghosts({1, 2, 1})));
  EXPECT_EQ(valuesOf(volume), ramp(4, 1));
  EXPECT_EQ(volume.info.type, SampleType::Int16);
  EXPECT_EQ(valuesOf(open("a", {.channel = 1})), ramp(3, 5));
}

TEST_F(VtkBlanking, AppliesToLegacyFilesWhileStreamingAndKeepsLargeIntegers) {
  const std::string data = "CELL_DATA 2\nSCALARS s int\nLOOKUP_TABLE default\n" +
                           bytesOf<int>({16777217, 0}, ByteOrder::Big) +
                           "\nFIELD f 1\nvtkGhostType 1 2 unsigned_char\n\x01\x20";
  Volume volume;
  Progress progress;
  readVolume(folder.write("a", legacy("BINARY", data)), {}, progress,
             [&](const VolumeStream& stream) {
               volume = Volume::allocate(stream.info);
               stream.cursor(0, volume.samples<std::byte>().first(8));
               stream.anotherCursor()(1, volume.samples<std::byte>().last(8));
             });
  EXPECT_THAT(valuesOf(volume), ElementsAre(16777217, IsNan()));
}

}  // namespace
}  // namespace isoscope::test
