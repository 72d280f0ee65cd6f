#pragma once

#include <cmath>
#include <glm/matrix.hpp>

#include "tests/io/fixture.hpp"

namespace isoscope::test {

/// Checks that suit any small file that holds its own samples.
class SingleFileTest : public ReaderTest {
 protected:
  void expectKnownByContent(const std::string& file, const Values& values) {
    for (const char* name : {"none", "b_4x4_uint8.raw", "t\u00eate 1/A B.NII"}) {
      EXPECT_EQ(valuesOf(read(name, file)), values) << name;
      EXPECT_EQ(valuesOf(read(name, gzip(file))), values) << name;
      EXPECT_THAT(warnings, IsEmpty());
    }
    const std::string packed = gzip(file);
    folder.write("none", "another file");
    EXPECT_EQ(valuesOf(read("none.gz", packed)), values);
    for (const std::size_t size : {packed.size() / 2, packed.size() - 3}) {
      EXPECT_THAT(errorReading("cut.gz", packed.substr(0, size)), HasSubstr("cut short"));
    }
  }

  /// Every cut before `whole` is refused, and any changed byte gives an error or a sound volume.
  void expectDamageIsSafe(std::string_view name, const std::string& file, std::size_t whole) {
    for (std::size_t at = 0; at < file.size(); ++at) {
      if (at < whole) {
        ASSERT_NE(errorReading(name, file.substr(0, at)), "") << at;
      }
      std::string damaged = file;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 + at * 37 % 255));
      try {
        const Volume volume = read(name, damaged);
        EXPECT_TRUE(std::isnormal(glm::determinant(volume.info.grid.indexToWorld))) << at;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr(std::string{name} + ": "));
      }
    }
  }
};

}  // namespace isoscope::test
