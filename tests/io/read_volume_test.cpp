#include <sys/stat.h>

#include <cmath>
#include <fstream>
#include <glm/matrix.hpp>

#include "tests/io/nifti_file.hpp"

namespace isoscope::test {
namespace {

using ReadVolume = ReaderTest;

std::string smallNrrd(const std::string& sizes, const std::string& encoding) {
  return "NRRD0004\ntype: uchar\ndimension: 3\nsizes: " + sizes + "\nencoding: " + encoding +
         "\nspace directions: (0,2,0) (3,0,0) (0,0,4)\nspace origin: (5,6,7)\n\n";
}

// Files of ramp(24) in each format and compression.
std::vector<std::string> smallFiles() {
  const std::string samples = bytesOf<char>(ramp(24));
  return {NiftiFile{}.bytes(),
          NiftiFile{.version = 2}.bytes(),
          gzip(NiftiFile{}.bytes(), "a.nii"),
          bzip2(NiftiFile{}.bytes()),
          smallNrrd("2 3 4", "raw") + samples,
          smallNrrd("2 3 4", "gzip") + gzip(samples),
          smallNrrd("2 3 4", "bzip2") + bzip2(samples),
          gzip(smallNrrd("2 3 4", "gzip") + gzip(samples))};
}

bool holds(const Volume& volume, std::string_view bytes) {
  return std::string_view{volume.samples<char>().data(), volume.bytes.size()} == bytes;
}

TEST_F(ReadVolume, GoesByContentWhateverTheName) {
  for (const std::string& file : smallFiles()) {
    for (const char* name :
         {"none", "A.NII.GZ", "a.nrrd", "b_4x4_uint8.raw", "t\u00eate 1/a b.x"}) {
      EXPECT_EQ(valuesOf(read(name, file)), ramp(24)) << name;
      EXPECT_THAT(warnings, IsEmpty());
    }
  }
}

TEST_F(ReadVolume, ExplainsWhatIsNoVolume) {
  EXPECT_THAT(errorOpening("missing.nii"), HasSubstr("cannot be opened"));
  EXPECT_THAT(errorReading("empty.nii", ""), HasSubstr("is empty"));
  EXPECT_THAT(errorReading("sub/notes.txt", "hello"), HasSubstr("none of the formats"));
  EXPECT_THAT(errorOpening("sub"), HasSubstr("is a folder"));
  EXPECT_THAT(errorReading("page.nii", "<html>"), HasSubstr("NIfTI or Analyze header"));
  EXPECT_THAT(errorReading("page.nrrd", "<html>"), HasSubstr("starts with \"<html>\""));
  ASSERT_EQ(mkfifo((folder / "pipe.nii").c_str(), 0600), 0);
  EXPECT_THAT(errorOpening("pipe.nii"), HasSubstr("pipe or a device"));
}

TEST_F(ReadVolume, RefusesRawOptionsForAFileWithAHeader) {
  folder.write("a.nii", NiftiFile{}.bytes());
  EXPECT_THAT(errorOpening("a.nii", {glm::ivec3{2}, SampleType::Int8}),
              HasSubstr("--dims, --dtype"));
  EXPECT_THAT(errorOpening("a.nii", {.byteOrder = ByteOrder::Big}), HasSubstr("--endian"));
  EXPECT_THAT(errorOpening("a.nii", {.offset = 0}), HasSubstr("--offset"));
}

TEST_F(ReadVolume, AFormatWithoutSeriesHasOnlySeriesZero) {
  EXPECT_EQ(valuesOf(read("a.nii", NiftiFile{}.bytes(), {.series = 0})), ramp(24));
  EXPECT_THAT(errorOpening("a.nii", {.series = 1}), HasSubstr("no series 1; leave out --series"));
}

TEST_F(ReadVolume, SpacingKeepsDirectionsAndOrigin) {
  const Volume volume = read("a", smallNrrd("2 2 2", "raw") + noise(8), {.spacing = {{7, 8, 9}}});
  EXPECT_TRUE(hasRows(volume, {0, 8, 0, 5, 7, 0, 0, 6, 0, 0, 9, 7}));
  for (const double bad : Values{0, -1, NAN, 1e300}) {
    EXPECT_THAT(errorOpening("a", {.spacing = {{1, bad, 1}}}), HasSubstr("--spacing"));
  }
}

TEST_F(ReadVolume, RefusesAFileCutAtAnyOffset) {
  for (const std::string& file : smallFiles()) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_NE(errorReading("cut", file.substr(0, size)), "") << size << " of " << file.size();
    }
  }
}

TEST_F(ReadVolume, AnyDamagedByteGivesAnErrorOrASoundVolume) {
  for (const std::string& file : smallFiles()) {
    const bool checksummed = file.starts_with('\x1F') || file.starts_with("BZ");
    for (std::size_t at = 0; at < file.size(); ++at) {
      std::string damaged = file;
      damaged[at] = static_cast<char>(damaged[at] ^ (1 + at * 37 % 255));
      try {
        const Volume volume = read("damaged", damaged);
        EXPECT_TRUE(std::isnormal(glm::determinant(volume.info.grid.indexToWorld))) << at;
        EXPECT_TRUE(!checksummed || valuesOf(volume) == ramp(24)) << at;
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("damaged: "));
      }
    }
  }
}

TEST_F(ReadVolume, VerifiesTheChecksumBeyondTheChosenFrame) {
  std::string file = gzip(NiftiFile{.dims = {100, 100, 10, 4}, .samples = noise(400000)}.bytes());
  file[1000] ^= 1;
  EXPECT_THAT(errorReading("a.nii.gz", file), HasSubstr("gzip data is damaged"));
}

TEST_F(ReadVolume, RefusesAHugeClaimByTheSizeOfTheFile) {
  const std::string sizes = "100000 100000 100000";
  const std::string nifti =
      NiftiFile{.version = 2, .dims = Values(3, 1e5), .samples = noise(1024)}.bytes();
  for (const std::string& file :
       {nifti, gzip(nifti), smallNrrd(sizes, "raw") + noise(1024),
        smallNrrd(sizes, "gzip") + gzip(noise(1024)),
        smallNrrd(sizes, "bzip2") + bzip2(noise(1024)), smallNrrd(sizes, "ascii") + "1 2 3",
        smallNrrd(sizes, "hex") + "0102"}) {
    EXPECT_THAT(errorReading("a", file), HasSubstr("expected 1,000,000,000,000,"));
  }
}

TEST_F(ReadVolume, RefusesWhatIsBeyondItsLimits) {
  EXPECT_THAT([&] { read("long", smallNrrd("1000001 1 1", "raw") + noise(1000001)); },
              ThrowsMessage<LimitError>(AllOf(HasSubstr("long: "), HasSubstr("1,000,000"))));
  // bzip2 can pack so well that only the memory rules this out.
  EXPECT_THAT([&] { read("big", smallNrrd("20000 20000 10000", "bzip2") + bzip2(noise(2 << 20))); },
              ThrowsMessage<LimitError>(HasSubstr("big: not enough memory")));
}

TEST_F(ReadVolume, JoinsGzipMembersWhereverTheyEnd) {
  const std::string samples = noise(100 * 100 * 20);
  // The joint, with the name in the second header, moves across the end of the input buffer.
  for (std::size_t first = 65470; first < 65540; ++first) {
    const std::string file = gzip(samples.substr(0, first)) + gzip(samples.substr(first), "name") +
                             gzip("") + std::string(100, 0);
    ASSERT_TRUE(holds(read("a_100x100x20_uint8.raw.gz", file), samples)) << first;
  }
}

TEST_F(ReadVolume, ReadsTheMostCompressibleData) {
  const std::string zeros(256 * 256 * 256, 0);
  EXPECT_TRUE(holds(read("a", smallNrrd("256 256 256", "gzip") + gzip(zeros)), zeros));
  EXPECT_TRUE(holds(read("a", smallNrrd("256 256 256", "bzip2") + bzip2(zeros)), zeros));
}

TEST_F(ReadVolume, ReachesAFrameBeyondFourGibibytes) {
  const auto path = folder.write("a.nii", NiftiFile{.dims = {100, 100, 20, 30000}}.header());
  std::filesystem::resize_file(path, 352 + 200000ULL * 29999);  // a hole, which takes no space
  const std::string samples = noise(200000);
  std::ofstream{path, std::ios::app} << samples;
  EXPECT_TRUE(holds(open("a.nii", {.frame = 29999}), samples));
}

TEST_F(ReadVolume, ReportsProgressAndCanBeCancelled) {
  const auto path = folder.write("a_256x256x128_uint8.raw.gz", gzip(std::string(8 << 20, 1)));
  double reached = 0;
  Progress progress{[&](const Progress::State& state) {
    reached = state.fraction;
    if (reached > 0.3) progress.cancel();
  }};
  EXPECT_THROW(readVolume(path, {}, progress), Cancelled);
  EXPECT_GT(reached, 0.3);
  EXPECT_LT(reached, 0.6);
}

}  // namespace
}  // namespace isoscope::test
