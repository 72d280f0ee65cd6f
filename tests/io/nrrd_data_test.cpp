#include <cmath>

#include "core/text.hpp"
#include "tests/io/fixture.hpp"

namespace isoscope::test {
namespace {

// Of 2x1x3 big-endian shorts.
std::string header(const std::string& encoding, const std::string& fields = "") {
  return "NRRD0004\ntype: short\nendian: big\ndimension: 3\nsizes: 2 1 3\nencoding: " + encoding +
         "\n" + fields + "\n";
}

std::string shorts(int count = 6, int first = 0) {
  return bytesOf<short>(ramp(count, first), ByteOrder::Big);
}

std::string textFile(const std::string& type, int count, const std::string& data) {
  return "NRRD0001\ntype: " + type + "\ndimension: 1\nsizes: " + std::to_string(count) +
         "\nencoding: txt\n\n" + data;
}

class NrrdData : public ReaderTest {
 protected:
  Values load(const std::string& text) {
    Values values = valuesOf(read("a.nrrd", text));
    EXPECT_THAT(warnings, IsEmpty());
    return values;
  }
  std::string errorOf(const std::string& text) { return errorReading("a.nrrd", text); }
};

TEST_F(NrrdData, ReadsEveryEncodingAttachedAndDetached) {
  const std::pair<std::string, std::string> cases[] = {
      {"raw", shorts()},
      {"gzip", gzip(shorts())},
      {"GZ", gzip(shorts(2)) + gzip(shorts(4, 2))},
      {"bzip2", bzip2(shorts())},
      {"bz2", bzip2(shorts(2)) + bzip2(shorts(4, 2))},
      {"hex", "0000 0001000\r\n2000300040005\n"},
      {"ASCII", "0 1\n2\t3.0 +4 5"}};
  for (const auto& [encoding, data] : cases) {
    EXPECT_EQ(load(header(encoding) + data), ramp(6)) << encoding;
    EXPECT_EQ(load(replaced(header(encoding), "\n", "\r\n") + data), ramp(6)) << encoding;
    folder.write("my data", data);
    EXPECT_EQ(load(header(encoding, "data file: my data")), ramp(6)) << encoding;
  }
}

TEST_F(NrrdData, KnowsEverySpellingOfTheTypes) {
  const std::pair<SampleType, const char*> cases[] = {
      {SampleType::Int8, "signed char,int8,int8_t"},
      {SampleType::UInt8, "uchar,unsigned char,uint8,uint8_t"},
      {SampleType::Int16, "short,short int,signed short,signed short int,int16,int16_t"},
      {SampleType::UInt16, "ushort,unsigned short,unsigned short int,uint16,uint16_t"},
      {SampleType::Int32, "int,signed int,int32,int32_t"},
      {SampleType::UInt32, "uint,unsigned int,uint32,uint32_t"},
      {SampleType::UInt8, "longlong,long long,long long int,signed long long,int64,int64_t"},
      {SampleType::UInt8, "signed long long int,ulonglong,unsigned long long,uint64,uint64_t"},
      {SampleType::UInt8, "unsigned long long int"},
      {SampleType::Float32, "float"},
      {SampleType::Float64, "double"}};
  for (const auto& [type, spellings] : cases) {
    for (const std::string_view name : split(spellings, ",")) {
      EXPECT_EQ(read("a", textFile(std::string{name}, 1, "7")).info.type, type) << name;
    }
  }
}

TEST_F(NrrdData, SamplesMayLookLikeBlankLinesAndComments) {
  const std::string data = "\n\r\n# a\n\n:=b\n";
  const Volume volume = read("a", replaced(textFile("uint8", 12, data), "txt", "raw"));
  EXPECT_EQ(valuesOf(volume), Values(data.begin(), data.end()));
}

TEST_F(NrrdData, SkipsLinesBeforeDecompressingAndBytesAfter) {
  const std::string skips = "line skip: 2\nbyte skip: 3\n";
  EXPECT_EQ(load(header("raw", skips) + "one\ntwo\nxyz" + shorts()), ramp(6));
  EXPECT_EQ(load(header("gzip", skips) + "one\ntwo\n" + gzip("xyz" + shorts())), ramp(6));
  EXPECT_EQ(load(header("ascii", skips) + "one\ntwo\nxyz0 1 2 3 4 5"), ramp(6));
  EXPECT_THAT(errorOf(header("raw", "line skip: 9\n") + shorts()), HasSubstr("9 lines"));
}

TEST_F(NrrdData, ByteSkipMinusOneCountsFromTheEnd) {
  EXPECT_EQ(load(header("raw", "byte skip: -1\n") + "junk!" + shorts()), ramp(6));
  EXPECT_EQ(load(header("gzip", "byteskip: -1\n") + gzip("junk!" + shorts())), ramp(6));
  EXPECT_THAT(errorOf(header("raw", "byte skip: -1\n") + shorts(5)), HasSubstr("found 10"));
}

TEST_F(NrrdData, ReadsNumberedAndListedFiles) {
  for (int i = 0; i < 3; ++i) {
    const std::string slice = "x" + shorts(2, 2 * i);
    folder.write("s" + std::to_string(9 + i), slice);
    folder.write("5% of/00" + std::to_string(5 - 2 * i) + ".raw", slice);
  }
  folder.write("all", "x" + shorts());
  for (const std::string files :
       {"s%d 9 11 1", "s%d 9 11 1 2", "s%d 9 11 1 3", "5%% of/%03d.raw 5 0 -2",
        "5%% of/%.3i.raw 5 1 -2", "LIST\ns9\ns10\r\n\ns11", "LIST 1\ns9\ns10\ns11",
        "LIST 3\nall"}) {
    EXPECT_EQ(load(header("raw", "byte skip: 1\ndata file: " + files)), ramp(6)) << files;
  }
}

TEST_F(NrrdData, RefusesFileListsThatDoNotFit) {
  folder.write("s1", shorts(2));
  folder.write("s2", shorts(2));
  const std::pair<std::string, std::string> cases[] = {
      {"s%d 1 3 1", "data file s3: cannot be opened"},
      {"s%d 1 2 1", "name 3 files, not 2"},
      {"LIST 3\ns1\ns2", "evenly"},
      {"s%d 1 3 0", "step"},
      {"s%d 3 1 1", "step"},
      {"s%d 1 3 1 4", "up to 3 axes"},
      {"%s 1 3 1", "one %d"},
      {"%n%d 1 3 1", "one %d"},
      {"%d%d 1 3 1", "one %d"},
      {"%999999999d 1 3 1", "one %d"},
      {"s% 1 3 1", "one %d"},
      {".", "folder"}};
  for (const auto& [files, message] : cases) {
    EXPECT_THAT(errorOf(header("raw", "data file: " + files)), HasSubstr(message)) << files;
  }
}

TEST_F(NrrdData, FindsDataFilesNamedOnWindowsOrGzippedSince) {
  folder.write("sub/cr\u00e2ne.raw", shorts());
  folder.write("packed.raw.gz", gzip(shorts()));
  for (const std::string name :
       {"sub\\cr\xE2ne.raw", "./sub/CR\u00e2NE.RAW", "\"sub/cr\u00e2ne.raw\"", "packed.raw"}) {
    EXPECT_EQ(load(header("raw", "data file: " + name)), ramp(6)) << name;
  }
}

TEST_F(NrrdData, TextKeepsNanAndRefusesWhatTheTypeCannotHold) {
  const Values values = load(textFile("float", 3, "NaN -inf 1e-60"));
  EXPECT_TRUE(std::isnan(values[0]));
  EXPECT_EQ(values[1], -INFINITY);
  EXPECT_EQ(values[2], 0);
  for (const std::string bad : {"256", "-1", "1.5", "nan", "x"}) {
    EXPECT_THAT(errorOf(textFile("uchar", 2, "1 " + bad)),
                HasSubstr("value 2 of the data, \"" + bad));
  }
  EXPECT_THAT(errorOf(textFile("float", 2, "1,5 2,5")),
              HasSubstr("expected 2 values of data but found 4"));
  EXPECT_THAT(errorOf(textFile("float", 3, "1.5 2.5")), HasSubstr("found 2"));
  EXPECT_THAT(errorOf(header("hex") + "00000001000200030004000g"), HasSubstr("\"g\""));
}

TEST_F(NrrdData, TextMayBeLongerThanAnyBuffer) {
  std::string text;
  for (int i = 0; i < 100000; ++i) text += std::to_string(i) + " ";
  EXPECT_TRUE(load(textFile("int64", 100000, text)) == ramp(100000));
}

TEST_F(NrrdData, ChoosesFromInterleavedChannelsLongerThanAnyBuffer) {
  const std::string file =
      "NRRD0004\ntype: int\nendian: big\ndimension: 3\nsizes: 3 500 400\n"
      "kinds: vector domain domain\nencoding: raw\n\n" +
      bytesOf<int>(ramp(600000), ByteOrder::Big);
  EXPECT_TRUE(valuesOf(read("a", file, {.channel = 2})) == ramp(200000, 2, 3));
}

TEST_F(NrrdData, WarnsOfDataLeftOver) {
  EXPECT_EQ(valuesOf(read("a", header("raw") + shorts(12))), ramp(6));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ignored 12 bytes")));
}

}  // namespace
}  // namespace isoscope::test
