#include <fmt/core.h>

#include <utility>

#include "tests/io/blocks.hpp"
#include "tests/io/single_file.hpp"
#include "tests/io/vtk/vtk_files.hpp"

namespace isoscope::test {
namespace {

using testing::Contains;
constexpr ByteOrder kBig = ByteOrder::Big;

std::string legacyText() {
  return legacy("ASCII",
                "POINT_DATA 12\nSCALARS s float\nLOOKUP_TABLE default\n" + asText(ramp(12)));
}

// With all that can stand between arrays.
std::string legacyWithManyArrays(bool binary) {
  const auto floats = [&](const Values& values) {
    return binary ? bytesOf<float>(values, kBig) + "\n" : asText(values);
  };
  const std::string strings = binary ? "\xC2hi\xC0\n" : "hi\n\n\n";
  return legacy(binary ? "BINARY" : "ASCII",
                "FIELD FieldData 2\nTIME 1 1 float\n" + floats({7}) + "notes 1 2 string\n" +
                    strings + "CELL_DATA 2\nFIELD f 2\nNULL_ARRAY\nin%20cells 1 2 float\n" +
                    floats({5, 6}) + "POINT_DATA 12\nVECTORS v float\n" + floats(ramp(36)) +
                    "METADATA\nCOMPONENT_NAMES\nvx\n\nvz\nINFORMATION 1\n"
                    "NAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 0 1\n\n"
                    "SCALARS s float 1\nLOOKUP_TABLE mine\n" +
                    floats(ramp(12, 100)) + "LOOKUP_TABLE mine 1\n" +
                    (binary ? "abcd\n" : "0 0 0 1\n"));
}

std::string base64(std::string_view bytes) {
  std::string digits;
  for (const auto* range : {"AZ", "az", "09", "++", "//"}) {
    for (char digit = range[0]; digit <= range[1]; ++digit) digits += digit;
  }
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    unsigned bits = 0;
    for (std::size_t i = 0; i < count; ++i) bits |= (bytes[at + i] & 255U) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

struct Encoding {
  std::string_view place = "raw";  // or "base64", or "inline"
  std::string_view compressor;
  ByteOrder order = ByteOrder::Little;
  bool wide = false;
  std::size_t blockSize = 20;
};

// A row of int16.
std::string binaryVti(const Values& values, const Encoding& how) {
  std::string data = bytesOf<std::int16_t>(values, how.order);
  std::vector<std::size_t> words{data.size()};
  if (!how.compressor.empty()) {
    words = {(data.size() - 1) / how.blockSize + 1, how.blockSize, data.size() % how.blockSize};
    const std::string plain = std::exchange(data, "");
    for (std::size_t at = 0; at < plain.size(); at += how.blockSize) {
      const std::string block =
          (how.compressor == "LZ4" ? lz4Block : zlibBlock)(plain.substr(at, how.blockSize));
      words.push_back(block.size());
      data += block;
    }
  }
  const std::string header = how.wide ? bytesOf<std::uint64_t>(words, how.order)
                                      : bytesOf<std::uint32_t>(words, how.order);
  const std::string text =
      how.compressor.empty() && !how.wide ? base64(header + data) : base64(header) + base64(data);
  std::string root = fmt::format("byte_order='{}Endian' header_type='UInt{}'",
                                 how.order == kBig ? "Big" : "Little", how.wide ? 64 : 32);
  if (!how.compressor.empty()) {
    root += fmt::format(" compressor='vtk{}DataCompressor'", how.compressor);
  }
  const std::string extent = fmt::format("0 {} 0 0 0 0", values.size() - 1);
  const bool within = how.place == "inline";
  const std::string array =
      within ? "<DataArray type='Int16' format='binary'>\n " + text +
                   "\n<InformationKey><Value>1</Value></InformationKey></DataArray>"
             : "<DataArray type='Int16' format='appended' offset='4'/>";
  const std::string appended =
      fmt::format("<AppendedData encoding='{}'>\n _AAAA{}\n</AppendedData>", how.place,
                  how.place == "raw" ? header + data : text);
  return vti("WholeExtent='" + extent + "'", piece(extent, array), root, within ? "" : appended);
}

// Four pieces of 3x3x2 points that count up, which share their borders.
std::string fourPieces() {
  std::string pieces;
  for (const int y : {1, 0}) {
    for (const int x : {0, 1}) {
      Values values = {0, 1, 3, 4, 9, 10, 12, 13};
      for (double& value : values) value += x + 3 * y;
      pieces += piece(fmt::format("{} {} {} {} 0 1", x, x + 1, y, y + 1),
                      textArray("Name='s'", values), textArray("Name='c'", {x + 2.0 * y}));
    }
  }
  return vti("WholeExtent='0 2 0 2 0 1'", pieces);
}

using LegacyVtk = SingleFileTest;
using Vti = SingleFileTest;

TEST_F(LegacyVtk, ReadsEveryTypeBigEndian) {
  const char* names[] = {"unsigned_char", "char", "unsigned_short", "short",
                         "unsigned_int",  "int",  "float",          "double"};
  for (const SampleType type : kSampleTypes) {
    const Volume volume = read(
        "a", legacy("BINARY",
                    fmt::format("POINT_DATA 12\nSCALARS s {}\nLOOKUP_TABLE default\n{}",
                                names[static_cast<int>(type)], bytesOf(type, ramp(12, 9), kBig))));
    EXPECT_EQ(volume.info.type, type);
    EXPECT_EQ(valuesOf(volume), ramp(12, 9));  // which starts with white space
    EXPECT_TRUE(hasRows(volume, {0.5, 0, 0, 10, 0, 2, 0, 20, 0, 0, 3, 30}));
    EXPECT_EQ(volume.info.format, "vtk");
    EXPECT_THAT(warnings, IsEmpty());
  }
  EXPECT_EQ(valuesOf(read("a", legacy("BINARY", "POINT_DATA 12\nSCALARS s vtktypeint64\n" +
                                                    bytesOf<std::int64_t>(ramp(12, -3), kBig)))),
            ramp(12, -3));
  EXPECT_THAT(valuesOf(read("a", legacy("BINARY", "POINT_DATA 12\nSCALARS s bit\n\x81\x20"))),
              ElementsAre(1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0));
}

TEST_F(LegacyVtk, ReadsTextAsPeopleSaveIt) {
  const GermanLocale locale;
  const std::string text = legacyText();
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
        replaced(text, "\n", "\n\n"), replaced(text, " ", "\t"), replaced(text, "Caf\xE9", ""),
        replaced(text, "Caf\xE9", "binary"), replaced(text, "SPACING 0.5", "aspect_ratio 5D-1"),
        replaced(text, "float\n", "float 1 "), replaced(text, "float\n", "float "),
        replaced(text, "default\n", "default "),
        replaced(text, "SCALARS s float\nLOOKUP_TABLE default\n", "FIELD f 1 s 1 12 float "),
        gzip(text)}) {
    const Volume volume = read("\u00e9 a.VTK", variant);
    EXPECT_EQ(valuesOf(volume), ramp(12));
    EXPECT_TRUE(hasRows(volume, {0.5, 0, 0, 10, 0, 2, 0, 20, 0, 0, 3, 30}));
  }
}

TEST_F(LegacyVtk, IsKnownByContent) { expectKnownByContent(legacyText(), ramp(12)); }

TEST_F(Vti, IsKnownByContentOrByItsExtensionInAnyCase) {
  const std::string file = binaryVti(ramp(47), {"raw", "ZLib"});
  expectKnownByContent(file, ramp(47));
  const std::string commented = replaced(file, "a > b", "Caf\xE9" + std::string(5000, ' '));
  EXPECT_EQ(valuesOf(read("t\u00eate 1/A \u00c9.VTI", commented)), ramp(47));
}

TEST_F(Vti, ReplacesUnusableSpacing) {
  const std::string file = replaced(fourPieces(), "<ImageData", "<ImageData Spacing='0 -2 nan'");
  EXPECT_TRUE(hasRows(read("a", file), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}));
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("so 1 is used")).Times(3));
}

TEST_F(Vti, KeepsNanAsDoesLegacy) {
  const std::string array = replaced(textArray("", {NAN, 1}), "Int16", "Float32");
  EXPECT_THAT(valuesOf(read("a", vti("WholeExtent='0 1 0 0 0 0'", piece("0 1 0 0 0 0", array)))),
              ElementsAre(testing::IsNan(), 1));
  EXPECT_THAT(valuesOf(read("a", legacy("ASCII", "CELL_DATA 2\nSCALARS s float\nnan 1"))),
              ElementsAre(testing::IsNan(), 1));
}

TEST_F(LegacyVtk, ReplacesUnusableSpacing) {
  EXPECT_TRUE(hasRows(read("a", replaced(legacyText(), "0.5 2 3", "0 -2 nan")),
                      {1, 0, 0, 10, 0, 1, 0, 20, 0, 0, 1, 30}));
  EXPECT_EQ(warnings.size(), 3);
}

TEST_F(LegacyVtk, CountsArraysAndComponentsAsChannels) {
  for (const bool binary : {false, true}) {
    const Volume first = read("a", legacyWithManyArrays(binary));
    EXPECT_EQ(valuesOf(first), ramp(12, 100));
    EXPECT_EQ(first.info.channels, 5);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("opened point array \"s\""),
                                            HasSubstr("1 to 3 \"v\", 4 \"in cells\""))));
    EXPECT_EQ(valuesOf(open("a", {.channel = 2})), ramp(12, 1, 3));
    const Volume cells = open("a", {.channel = 4});
    EXPECT_THAT(valuesOf(cells), ElementsAre(5, 6));
    EXPECT_TRUE(hasRows(cells, {0.5, 0, 0, 10.25, 0, 2, 0, 21, 0, 0, 3, 31.5}));
    EXPECT_THAT(errorOpening("a", {.channel = 5}), HasSubstr("--channel 0 to 4"));
    EXPECT_THAT(errorOpening("a", {.frame = 1}), HasSubstr("--frame"));
  }
}

TEST_F(LegacyVtk, OpensColoursAsLuminance) {
  const std::string header = "CELL_DATA 2\nCOLOR_SCALARS c 3\n";
  for (const std::string& file :
       {legacy("ASCII", header + "1 0 0 0.2 0.2 0.2"),
        legacy("BINARY", header + bytesOf<std::uint8_t>(Values{255, 0, 0, 51, 51, 51}))}) {
    EXPECT_THAT(valuesOf(read("a", file)), ElementsAre(54, 51));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
  }
}

TEST_F(LegacyVtk, RefusesWhatIsWrongOrNotAnImage) {
  const auto error = [&](std::string_view from, std::string_view to) {
    return errorReading("a", replaced(legacyText(), from, to));
  };
  EXPECT_THAT(error("STRUCTURED_POINTS", "POLYDATA"), HasSubstr("POLYDATA"));
  EXPECT_THAT(error("DATA 12", "DATA 11"), HasSubstr("call for 12"));
  EXPECT_THAT(error("11 \n", ""), HasSubstr("expected 12 values"));
  EXPECT_THAT(error("11 \n", "11 12"), HasSubstr("check the sizes"));
  EXPECT_THAT(error("11 \n", "11,5"), HasSubstr("found 13"));
  EXPECT_THAT(error("0.5", "0,5"), HasSubstr("\"0,5\""));
  EXPECT_THAT(error("float", "real"), HasSubstr("\"real\""));
  EXPECT_THAT(errorReading("a", replaced(replaced(legacyText(), "3 2 2", "100000 100000 100000"),
                                         "DATA 12", "DATA 1000000000000000")),
              HasSubstr("but found 12"));
  const std::string packed = gzip(legacyText());
  EXPECT_THAT(errorReading("a.vtk.gz", packed.substr(0, packed.size() - 3)),
              HasSubstr("cut short"));
}

TEST_F(Vti, ReadsEveryEncoding) {
  const Values values = ramp(47, -300, 13);
  for (const auto* place : {"raw", "base64", "inline"}) {
    for (const auto* compressor : {"", "ZLib", "LZ4"}) {
      for (const int bits : {0, 1, 2, 3}) {
        SCOPED_TRACE(fmt::format("{} {} {}", place, compressor, bits));
        const std::string file =
            binaryVti(values, {place, compressor, static_cast<ByteOrder>(bits % 2), bits > 1});
        EXPECT_EQ(valuesOf(read("a", file)), values);
        EXPECT_EQ(valuesOf(read("a.gz", gzip(file))), values);
        EXPECT_THAT(warnings, IsEmpty());
      }
    }
  }
}

TEST_F(Vti, LetsThreadsShareTheBlocks) {
  const std::string bytes = noise(600'000);
  Values values(bytes.size() / 2);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = bytes[i] * 100;
  for (const auto* place : {"raw", "base64", "inline"}) {
    for (const auto* compressor : {"", "ZLib", "LZ4"}) {
      folder.write("a", binaryVti(values, {place, compressor, kBig, true, 32768}));
      Volume volume;
      Progress progress;
      readVolume(folder / "a", {}, progress, [&](const VolumeStream& stream) {
        ASSERT_TRUE(stream.anotherCursor);
        volume = Volume::allocate(stream.info);
        const VolumeStream::Cursor cursors[] = {stream.cursor, stream.anotherCursor()};
        for (std::size_t part = 0; part < 4; ++part) {
          cursors[part % 2](part * 75'000, {&volume.bytes[part * 150'000], 150'000});
        }
      });
      EXPECT_TRUE(valuesOf(volume) == values) << place << compressor;
    }
  }
}

TEST_F(Vti, ReadsBase64InLinesAndOneLargeBlock) {
  const Values values(700'000, 0);
  EXPECT_TRUE(valuesOf(read("a", binaryVti(values, {"raw", "ZLib", kBig, false, 1'400'000}))) ==
              values);
  const std::string file = binaryVti(Values(40, 0), {"inline"});
  EXPECT_EQ(valuesOf(read("a", replaced(file, "AAAAAAA", "AAAAAAA\r\n "))), Values(40, 0));
}

TEST_F(Vti, PlacesPointsAndCellsByExtentAndDirection) {
  const std::string file = vti(
      "WholeExtent='-1 1 2 3 5 5' Origin='10 20 30' Spacing='2 3 4' "
      "Direction='0 -1 0 1 0 0 0 0 1'",
      piece("-1 1 2 3 5 5", textArray("Name='other'", ramp(6, 9)) + textArray("Name='s'", ramp(6)),
            textArray("Name='c' NumberOfComponents='2'", ramp(4))));
  const Volume points = read("a", "\xEF\xBB\xBF" + replaced(file, "\n", "\r\n"));
  EXPECT_EQ(valuesOf(points), ramp(6));
  EXPECT_TRUE(hasRows(points, {0, -3, 0, 4, 2, 0, 0, 18, 0, 0, 4, 50}));
  const Volume cells = open("a", {.channel = 3});
  EXPECT_THAT(valuesOf(cells), ElementsAre(1, 3));
  EXPECT_TRUE(hasRows(cells, {0, -3, 0, 2.5, 2, 0, 0, 19, 0, 0, 4, 50}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("component 1 of cell array \"c\"")));
}

TEST_F(Vti, JoinsPieces) {
  EXPECT_EQ(valuesOf(read("a", fourPieces())), ramp(18));
  EXPECT_EQ(valuesOf(open("a", {.channel = 1})), ramp(4));
  EXPECT_THAT(errorReading("a", replaced(fourPieces(), "'1 2 1 2 0 1'", "'0 1 0 1 0 1'")),
              HasSubstr("gap"));
  EXPECT_THAT(errorReading("a", replaced(fourPieces(), "17 ", "17 18")), HasSubstr("a piece"));
  read("a", replaced(fourPieces(), "'0 2 0 2 0 1'", "'0 9 0 2 0 1'"));
  EXPECT_THAT(warnings, Contains(HasSubstr("WholeExtent")));
}

TEST_F(Vti, ReadsTimeStepsAndColours) {
  const std::string arrays =
      textArray("Name='s' TimeStep='0'", {1, 2}) + textArray("Name='s' TimeStep='1 2'", {3, 4});
  const Volume volume =
      read("a", vti("WholeExtent='0 1 0 0 0 0'", piece("0 1 0 0 0 0", arrays)), {.frame = 2});
  EXPECT_THAT(valuesOf(volume), ElementsAre(3, 4));
  EXPECT_EQ(volume.info.frames, 3);
  EXPECT_THAT(errorOpening("a", {.frame = 3}), HasSubstr("--frame 0 to 2"));

  const std::string red =
      replaced(textArray("Name='s' NumberOfComponents='4'", {255, 0, 0, 9}), "Int16", "UInt8");
  EXPECT_THAT(valuesOf(read("a", vti("WholeExtent='0 0 0 0 0 0'", piece("0 0 0 0 0 0", red)))),
              ElementsAre(54));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

TEST_F(Vti, RefusesWhatIsWrongOrNotAnImage) {
  const auto error = [&](std::string_view from, std::string_view to) {
    return errorReading("a", replaced(binaryVti(ramp(47), {"base64", "ZLib"}), from, to));
  };
  EXPECT_THAT(error("ImageData", "UnstructuredGrid"), HasSubstr("UnstructuredGrid"));
  EXPECT_THAT(error("ImageData", "PImageData"), HasSubstr("lists other"));
  EXPECT_THAT(error("ZLib", "LZMA"), HasSubstr("LZMA"));
  EXPECT_THAT(error("Int16", "Int8"), HasSubstr("has 94 bytes"));
  EXPECT_THAT(error("0 46 0 0 0 0", "0 99999 0 99999 0 99999"), HasSubstr("has 94 bytes"));
  EXPECT_THAT(error("<ImageData", "<ImageData Spacing='0,5 1 1'"), HasSubstr("0,5"));
}

TEST_F(Vti, SurvivesDamageAsDoesLegacy) {
  for (const std::string& file :
       {legacyWithManyArrays(true), fourPieces(), binaryVti(ramp(47), {"raw", "ZLib"}),
        binaryVti(ramp(47), {"inline", "LZ4"})}) {
    int refused = 0;
    for (const std::string& copy : damagedCopies(file, 5)) {
      try {
        read("a.vtk", copy);
      } catch (const Error&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, file.size() / 6);
  }
}

}  // namespace
}  // namespace isoscope::test
