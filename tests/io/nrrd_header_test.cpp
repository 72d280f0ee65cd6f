#include "core/text.hpp"
#include "tests/io/fixture.hpp"

namespace isoscope::test {
namespace {

// A file of ramp(24), whose axes `fields` describe.
std::string nrrd(const std::string& fields, const std::string& sizes = "2 3 4") {
  return "NRRD0004\ntype: uint8\nencoding: raw\ndimension: " +
         std::to_string(splitWords(sizes).size()) + "\nsizes: " + sizes + "\n" + fields + "\n\n" +
         bytesOf<std::uint8_t>(ramp(24));
}

std::string utf16(std::u16string_view text, ByteOrder order) {
  return bytesOf<char16_t>(std::vector(text.begin(), text.end()), order);
}

class NrrdHeader : public ReaderTest {
 protected:
  Volume load(const std::string& fields, const std::string& sizes = "2 3 4",
              const ReadOptions& options = {}) {
    return read("a.nrrd", nrrd(fields, sizes), options);
  }
  std::string errorOf(const std::string& fields) { return errorReading("a.nrrd", nrrd(fields)); }
};

TEST_F(NrrdHeader, DirectionsAreColumns) {
  const Volume volume = load(
      "space: left-posterior-superior\nspace directions: (0,2,0) (0, 0, 3)(5,0,0)\n"
      "space origin: (7,8,9)\nspace units: \"mm\" \"mm\" \"mm\"");
  EXPECT_TRUE(hasRows(volume, {0, 0, 5, 7, 2, 0, 0, 8, 0, 3, 0, 9}));
  EXPECT_EQ(volume.info.grid.units, "mm");
  EXPECT_EQ(volume.info.format, "nrrd");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(NrrdHeader, NamesItsFrame) {
  const std::pair<std::string, std::string> cases[] = {
      {"space: ras", "RAS"},          {"space: Right-Anterior-Superior", "RAS"},
      {"space: LPS", "LPS"},          {"space: left-posterior-superior-time", "LPS"},
      {"space dimension: 3", "none"}, {"space: scanner-xyz", "scanner-xyz"}};
  for (const auto& [field, frame] : cases) EXPECT_EQ(load(field).info.grid.frame, frame);
}

TEST_F(NrrdHeader, TakesANoneAxisAnywhere) {
  EXPECT_EQ(
      valuesOf(load("space directions: none (1,0,0) (0,1,0) (0,0,1)", "2 2 3 2", {.channel = 1})),
      ramp(12, 1, 2));
  EXPECT_THAT(
      valuesOf(load("space directions: (1,0,0) none (0,1,0) (0,0,1)", "2 3 2 2", {.channel = 1})),
      ElementsAre(2, 3, 8, 9, 14, 15, 20, 21));
  EXPECT_THAT(
      valuesOf(load("space directions: (1,0,0) (0,1,0) none (0,0,1)", "2 2 3 2", {.channel = 2})),
      ElementsAre(8, 9, 10, 11, 20, 21, 22, 23));
  EXPECT_EQ(
      valuesOf(load("space directions: (1,0,0) (0,1,0) (0,0,1) none", "2 3 2 2", {.frame = 1})),
      ramp(12, 12));
}

TEST_F(NrrdHeader, KindsAndSpacingsTellTheAxesApart) {
  const Volume volume =
      load("kinds: vector time space space space", "2 3 2 1 2", {.frame = 2, .channel = 1});
  EXPECT_EQ(valuesOf(volume), ramp(4, 5, 6));
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(2, 1, 2));
  EXPECT_EQ(load("spacings: nan 1 2 3", "3 2 2 2").info.channels, 3);
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_EQ(load("# no hint", "2 2 2 3").info.frames, 3);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("kinds")));
}

TEST_F(NrrdHeader, TimeAsAFourthDirectionIsFrames) {
  const Volume volume = load(
      "space: RAST\nspace directions: (0,0,0,5) (1,0,0,0) (0,2,0,0) (0,0,3,0)\n"
      "kinds: time space space space\nspace origin: (4,5,6,7)",
      "3 2 2 2");
  EXPECT_EQ(volume.info.frames, 3);
  EXPECT_TRUE(hasRows(volume, {1, 0, 0, 4, 0, 2, 0, 5, 0, 0, 3, 6}));
}

TEST_F(NrrdHeader, OpensColourAsLuminance) {
  EXPECT_EQ(valuesOf(load("kinds: RGB-color domain domain domain", "3 2 2 2")), ramp(8, 1, 3));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

TEST_F(NrrdHeader, PlacesSamplesBySpacingsAndExtents) {
  EXPECT_TRUE(hasRows(load("spacings: 2 3 4"), {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0}));
  EXPECT_TRUE(hasRows(load("spacings: 2 3 4\naxis mins: 10 20 nan\ncenters: cell node cell"),
                      {2, 0, 0, 11, 0, 3, 0, 20, 0, 0, 4, 0}));
  EXPECT_TRUE(hasRows(load("axis mins: 0 0 8\naxis maxs: 1 1 0\ncenterings: ??? node cell"),
                      {0.5, 0, 0, 0.25, 0, 0.5, 0, 0, 0, 0, -2, 7}));
}

TEST_F(NrrdHeader, BadSpacingBecomesOneWithAWarning) {
  for (const std::string field : {"spacings: 2 0 4", "spacings: 2 -3 4", "spacings: 2 NaN 4",
                                  "space directions: (2,0,0) (0,0,0) (0,0,4)",
                                  "space directions: (2,0,0) (nan,nan,nan) (0,0,4)"}) {
    EXPECT_TRUE(hasRows(load(field), {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0})) << field;
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("spacing along y")));
  }
}

TEST_F(NrrdHeader, LoadsAPictureAsOneSlice) {
  const Volume volume = load("space dimension: 2\nspace directions: (0,2) (-3,0)", "6 4");
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(6, 4, 1));
  EXPECT_TRUE(hasRows(volume, {0, -3, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(NrrdHeader, BringsMixedUnitsToOne) {
  const Grid grid = load("spacings: 2 2 500\nunits: \"\xB5m\" \"micron\" \"nm\"").info.grid;
  EXPECT_EQ(grid.units, "microns");
  EXPECT_NEAR(grid.spacing().z, 0.5, 1e-12);
  EXPECT_EQ(load(R"(units: "pixel" "pixel" "mm")").info.grid.units, "unspecified");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cannot be converted")));
}

TEST_F(NrrdHeader, LoadsAsPeopleAndWindowsSaveIt) {
  const std::string plain =
      "NRRD0004\ntype: float\ndimension: 2\nsizes: 2 2\nspacings: 0.5 1.5\nencoding: ascii\n\n"
      "0.5 1.5\n2.5 3.5\n";
  const std::u16string wide =
      u"\uFEFF" + std::u16string{plain.begin(), plain.end()}.insert(9, u"# \u00e9 \U0001F9E0\n");
  const GermanLocale german;
  for (const std::string& text :
       {plain, "\xEF\xBB\xBF" + plain, "\n" + plain, plain + "\x1A", toLower(plain),
        replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), replaced(plain, "\n", "\n\n"),
        replaced(plain, "\n", " \n  "), replaced(plain, " ", "\t"), replaced(plain, ": ", " : "),
        replaced(plain, "type: float", "# cr\xE2ne\nTYPE:FLOAT\nsizes:=9 9"),
        replaced(plain, "1.5", "+15D-1"), replaced(plain, "2.5 ", "2.5, "), gzip(plain),
        replaced(plain, ": ", ":\u00a0"), utf16(wide, ByteOrder::Little),
        utf16(wide, ByteOrder::Big)}) {
    const Volume volume = read("a", text);
    EXPECT_EQ(valuesOf(volume), ramp(4, 0.5)) << text;
    EXPECT_EQ(volume.info.grid.spacing(), glm::dvec3(0.5, 1.5, 1)) << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
}

TEST_F(NrrdHeader, WarnsOfAMisspeltField) {
  load("spacing: 1 2 3");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("line 6, \"spacing: 1 2 3\"")));
}

TEST_F(NrrdHeader, NamesWhatItCannotUse) {
  const std::pair<std::string, std::string> cases[] = {
      {"spacings: 1,5 1 1", "line 6"},
      {"spacings: 1 1", "each of the 3 axes"},
      {"space directions: (1,5,0,0) (0,1,0) (0,0,1)", "3 numbers"},
      {"space directions: (1,0,0) (0,1,0) (0,0,1", "bracket"},
      {"space directions: (1,0,0) (0,1,0) (1,1,0)", "one plane"},
      {"space origin: (inf,0,0)", "origin is not finite"},
      {"sizes: 4 3 2", "lines 5 and 6 disagree"},
      {"kinds: list list list", "domain"},
      {"byte skip: -2", "byte skip"},
      {"1 2 3", "blank line"}};
  for (const auto& [field, message] : cases) EXPECT_THAT(errorOf(field), HasSubstr(message));

  const std::string file = nrrd("#");
  EXPECT_THAT(errorReading("a", replaced(file, "uint8", "short")), HasSubstr("no \"endian\""));
  EXPECT_THAT(errorReading("a", replaced(file, "uint8", "block")), HasSubstr("\"block\""));
  EXPECT_THAT(errorReading("a", replaced(file, "raw", "zrl")), HasSubstr("\"zrl\""));
  EXPECT_THAT(errorReading("a", replaced(file, "raw", "gzip")), HasSubstr("not gzip"));
  EXPECT_THAT(errorReading("a", replaced(file, "0004", "0009")), HasSubstr("NRRD0009"));
}

}  // namespace
}  // namespace isoscope::test
