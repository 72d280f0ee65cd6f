#include "tests/io/single_file.hpp"

namespace isoscope::test {
namespace {

using Cube = SingleFileTest;

std::string cubeHeader() {
  return " Water\n Density\n"
         "    1   -1.500000    2.000000    3.000000\n"
         "    2    0.500000    0.100000    0.000000\n"
         "    3    0.000000    2.000000    0.000000\n"
         "    4    0.000000    0.000000    3.000000\n"
         "    8    8.000000    0.000000    0.000000    0.250000\n";
}

std::string cubeValues(int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += "  " + std::to_string(i) + (i % 6 == 5 ? ".0E+00\n" : ".0E+00");
  return text;
}

std::string smallCube() { return cubeHeader() + cubeValues(24); }

std::string cubeWithOrbitals(const std::string& lines, int count) {
  return replaced(cubeHeader(), "    1   -1.5", "   -1   -1.5") + lines + cubeValues(24 * count);
}

TEST_F(Cube, TheLastAxisRunsFastest) {
  const Volume volume = read("A.CUB", smallCube());
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(4, 3, 2));
  EXPECT_TRUE(hasRows(volume, {0, 0, 0.5, -1.5, 0, 2, 0.1, 2, 3, 0, 0, 3}));
  EXPECT_EQ(volume.info.grid.units, "bohr");
  expectKnownByContent(smallCube(), ramp(24));
}

TEST_F(Cube, ANegativeGridCountMeansAngstrom) {
  const Volume volume = read("a", replaced(smallCube(), "\n    2 ", "\n   -2 "));
  EXPECT_EQ(volume.info.grid.units, "angstrom");
  EXPECT_TRUE(hasRows(volume, {0, 0, 0.5, -1.5, 0, 2, 0.1, 2, 3, 0, 0, 3}));
}

TEST_F(Cube, ANegativeAtomCountAnnouncesOrbitals) {
  EXPECT_EQ(valuesOf(read("a", cubeWithOrbitals("    1   21\n", 1))), ramp(24));
  EXPECT_EQ(valuesOf(read("a", cubeWithOrbitals("", 1))), ramp(24));
  const Volume volume =
      read("a", cubeWithOrbitals("11 1 2 3 4 5 6 7 8 9\n10 11\n", 11), {.channel = 10});
  EXPECT_EQ(volume.info.channels, 11);
  EXPECT_EQ(valuesOf(volume), ramp(24, 10, 11));
  EXPECT_THAT(errorReading("a", cubeWithOrbitals("2 21\n", 2)), HasSubstr("count of orbitals"));
}

TEST_F(Cube, SeveralValuesAPointAreChannels) {
  const std::string header = replaced(cubeHeader(), "2.000000    3.000000", "2.0 3.0    4");
  const Volume volume = read("a", header + cubeValues(96), {.channel = 1});
  EXPECT_EQ(volume.info.channels, 4);
  EXPECT_EQ(valuesOf(volume), ramp(24, 1, 4));
}

TEST_F(Cube, SplitsNumbersThatRunTogether) {
  const Volume volume = read("a",
                             "\n\n    0-1000.500000-2000.500000-3000.500000\n"
                             "1 1 0 0\n1 0 1 0\n10 0 0 1\n"
                             "1.5E+00-2.5E-01-1.0E-101 0.25-101-0.5D+01+3. 1.5-100.5 1.0-030 1E1");
  EXPECT_TRUE(hasRows(volume, {0, 0, 1, -1000.5, 0, 1, 0, -2000.5, 1, 0, 0, -3000.5}));
  EXPECT_THAT(valuesOf(volume), ElementsAre(1.5, -0.25, 0, 0, -5, 3, 1.5, -100.5, 1e-30F, 10));
}

TEST_F(Cube, ReadsNumbersAcrossBuffers) {
  const std::string header = "a\nb\n0 0 0 0\n40 1 0 0\n40 0 1 0\n40 0 0 1\n";
  EXPECT_TRUE(valuesOf(read("a", header + cubeValues(64000))) == ramp(64000));
  std::string unbroken;
  for (int i = 0; i < 64000; ++i) unbroken += "-" + std::to_string(i) + ".0E+00";
  EXPECT_TRUE(valuesOf(read("a", header + unbroken)) == ramp(64000, 0, -1));
}

TEST_F(Cube, LoadsAsEditorsSaveIt) {
  const GermanLocale german;
  const std::string file = smallCube();
  std::string utf16 = "\xFF\xFE";
  for (const char letter : file) utf16 += {letter, 0};
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + replaced(file, "\n", "\r\n"), replaced(file, "\n", "\r"),
        replaced(file, "\n", "\n\n"), replaced(file, "  ", "\t"), replaced(file, "E+", "d+"),
        replaced(file, "Water", "\xC5ngstr\xF6m"), replaced(file, " Density\n", ""),
        replaced(file, " Water\n Density", "1 0 0 0\n1 2 3 4"), utf16}) {
    const Volume volume = read("a", variant);
    EXPECT_EQ(valuesOf(volume), ramp(24));
    EXPECT_TRUE(hasRows(volume, {0, 0, 0.5, -1.5, 0, 2, 0.1, 2, 3, 0, 0, 3}));
  }
}

TEST_F(Cube, AZeroOrNanStepBecomesOne) {
  for (const char* step : {"0 0", "0 NaN"}) {
    const Volume volume = read("a", replaced(smallCube(), "0.000000    3.000000", step));
    EXPECT_TRUE(hasRows(volume, {0, 0, 0.5, -1.5, 0, 2, 0.1, 2, 1, 0, 0, 3}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("so 1 is used")));
  }
}

TEST_F(Cube, KeepsNan) {
  EXPECT_THAT(valuesOf(read("A.CUBE", replaced(smallCube(), "  7.0E+00", " NaN")))[7],
              testing::IsNan());
}

TEST_F(Cube, RefusesWhatDoesNotAddUp) {
  const auto errorWith = [&](const char* from, const char* to) {
    return errorReading("a.cube", replaced(smallCube(), from, to));
  };
  EXPECT_THAT(errorWith(".0E", ",0E"), HasSubstr("expected 24 values of data but found 48"));
  EXPECT_THAT(errorWith(".", ","), HasSubstr("line 3"));
  EXPECT_THAT(errorWith("    1   -1.5", "    2   -1.5"), HasSubstr("line 8"));
  EXPECT_THAT(errorWith("  7.0E+00", " ********"), HasSubstr("value 8"));
  EXPECT_THAT(errorWith("  7.0E+00", "7.0E+00"), HasSubstr("value 7"));
  EXPECT_THAT(errorWith("  7.0E+00", " 7.0+100"), HasSubstr("float32"));
  EXPECT_THAT(errorReading("a", "\n\n0 0 0 0\n100000 1 0 0\n100000 0 1 0\n100000 0 0 1\n1 2\n"),
              HasSubstr("expected 1,000,000,000,000,000 values"));
  EXPECT_THAT(errorReading("table.txt", replaced("XXXXXXXXXX", "X", "1 0.5 0.5 0.5\n")),
              HasSubstr("none of the formats"));
  const std::string file = cubeWithOrbitals("1 21\n", 1);
  expectDamageIsSafe("a.cube", file, file.rfind(' '));
}

}  // namespace
}  // namespace isoscope::test
