#include <cmath>

#include "tests/io/fixture.hpp"

namespace isoscope::test {
namespace {

using Raw = ReaderTest;

TEST_F(Raw, ReadsEveryTypeByOptions) {
  for (const SampleType type : kSampleTypes) {
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
      const Volume volume = read("any name", "odd" + bytesOf(type, ramp(24), order),
                                 {glm::ivec3{2, 3, 4}, type, order, 3});
      EXPECT_EQ(valuesOf(volume), ramp(24));
      EXPECT_EQ(volume.info.format, "raw");
      EXPECT_TRUE(hasRows(volume, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}));
    }
  }
}

TEST_F(Raw, TakesSizeAndTypeFromTheName) {
  const std::string bytes = bytesOf<std::uint16_t>(ramp(24));
  for (const char* name : {"skull_2x3x4_uint16.raw", "SKULL-UINT16-2X3X4.RAW", "2x3x4 uint16le",
                           "1x1x2_2x3x4_uint16_5x5.bin"}) {
    const Volume volume = read(name, bytes);
    EXPECT_EQ(volume.info.grid.dims, glm::ivec3(2, 3, 4)) << name;
    EXPECT_EQ(valuesOf(volume), ramp(24)) << name;
  }
  EXPECT_EQ(valuesOf(read("a_2x3x4_uint16.raw.gz", gzip(bytes))), ramp(24));
  EXPECT_EQ(valuesOf(read("a_2x3x4_uint16be.raw", bytes)), ramp(24, 0, 256));
  EXPECT_EQ(read("a_6x4_uint16.raw", bytes).info.grid.dims, glm::ivec3(6, 4, 1));
}

TEST_F(Raw, KeepsNanUnderAnyName) {
  EXPECT_THAT(valuesOf(read("t\u00eate 1/A_2x1x1_FLOAT32.RAW", bytesOf<float>({NAN, 1}))),
              ElementsAre(testing::IsNan(), 1));
}

TEST_F(Raw, OptionsWinOverTheName) {
  const Volume volume = read("a_2x3x4_uint8.raw", noise(24), {.dims = glm::ivec3{4, 3, 2}});
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(4, 3, 2));
  EXPECT_EQ(open("a_2x3x4_uint8.raw", {.type = SampleType::Int8}).info.type, SampleType::Int8);
}

TEST_F(Raw, GivesBothByteCountsOnAMismatch) {
  for (const std::size_t size : {999, 1001}) {
    const auto both = HasSubstr(std::string{"expected 1,000 bytes of data but found "} +
                                (size == 999 ? "999" : "1,001"));
    EXPECT_THAT(errorReading("a_10x10x10_uint8.raw", noise(size)), both);
    EXPECT_THAT(errorReading("a_10x10x10_uint8.raw.gz", gzip(noise(size))), both);
  }
}

TEST_F(Raw, AnOffsetAllowsATrailer) {
  const std::string bytes = bytesOf<char>(ramp(9));
  EXPECT_EQ(valuesOf(read("a_2x2_int8.raw", bytes, {.offset = 2})), ramp(4, 2));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ignored 3 bytes")));
  EXPECT_THAT(errorOpening("a_2x2_int8.raw", {.offset = ~0ULL}), HasSubstr("offset"));
}

TEST_F(Raw, AsksForWhatIsMissing) {
  EXPECT_THAT(errorReading("a.raw", noise(8)), HasSubstr("--dims and --dtype"));
  EXPECT_THAT(errorReading("a_2x2x2.raw", noise(8)), HasSubstr("give --dtype"));
  EXPECT_THAT(errorOpening("a.raw", {glm::ivec3{8, 0, 1}, SampleType::UInt8}), HasSubstr("8x0x1"));
}

TEST_F(Raw, SamplesMayStartLikeAnotherFormat) {
  for (const std::string& start : {std::string{"\x1F\x8B\x08"}, bytesOf<int>({348})}) {
    const std::string bytes = start + noise(1000 - start.size());
    EXPECT_EQ(valuesOf(read("a_10x10x10_int8.raw", bytes))[1], static_cast<signed char>(start[1]));
  }
}

}  // namespace
}  // namespace isoscope::test
