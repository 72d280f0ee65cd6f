#include "io/raw_guess.hpp"

#include <cmath>
#include <fstream>
#include <glm/geometric.hpp>
#include <random>

#include "io/picked_files.hpp"
#include "io/raw_slice.hpp"
#include "tests/io/fixture.hpp"

namespace isoscope::test {
namespace {

using io::RawLayout;

// A lumpy body off the centre, from `low` to `high`, with a scanner's noise.
Values phantom(glm::ivec3 dims, double low, double high) {
  std::mt19937 random{1};
  Values values(countOf(dims));
  for (std::size_t index = 0; index < values.size(); ++index) {
    const glm::dvec3 at =
        glm::dvec3{coordinatesOf(static_cast<std::int64_t>(index), dims)} / glm::dvec3{dims};
    const bool isInside = glm::distance(at, glm::dvec3{0.45, 0.55, 0.5}) < 0.4;
    const double lumps = std::sin(17 * at.x + 5 * at.z) * std::cos(13 * at.y - 3 * at.x);
    const double share =
        (isInside ? 0.6 + 0.3 * lumps : 0) + 1e-4 * static_cast<int>(random() % 300);
    values[index] = std::lerp(low, high, share);
  }
  return values;
}

class RawGuessing : public ReaderTest {
 protected:
  std::vector<io::RawGuess> guesses(std::string_view bytes, const ReadOptions& known = {},
                                    std::string_view name = "scan.raw") {
    return io::guessRawLayouts({folder.write(name, bytes), progress}, known, name, progress);
  }

  std::string best(std::string_view bytes, const ReadOptions& known = {},
                   std::string_view name = "scan.raw") {
    const auto all = guesses(bytes, known, name);
    return all.empty() ? "none" : all[0].layout.flags();
  }

  Progress progress;
};

TEST_F(RawGuessing, FindsTheLayoutOfAScan) {
  using enum SampleType;
  struct Scan {
    RawLayout layout;
    double low = 0;
    double high = 0;
  };
  for (const auto& [layout, low, high] : {
           Scan{{{32, 32, 32}, UInt8}, 0, 250},
           Scan{{{53, 47, 61}, UInt8}, 0, 250},
           Scan{{{96, 64, 12}, UInt16}, 0, 60000},
           Scan{{{64, 64, 30}, Int16, ByteOrder::Big}, -1000, 2000},
           Scan{{{40, 60, 25}, Int16, ByteOrder::Little, 352}, -1000, 2000},
           Scan{{{45, 50, 33}, UInt16, ByteOrder::Big, 77}, 0, 4000},
           Scan{{{48, 36, 20}, Int32}, -50000, 50000},
           Scan{{{48, 36, 20}, Float32}, -1, 1},
           Scan{{{36, 48, 20}, Float32, ByteOrder::Big, 1024}, 0, 1e-6},
           Scan{{{30, 20, 24}, Float64}, 0, 1},
       }) {
    const auto all =
        guesses(std::string(layout.offset, 'h') +
                bytesOf(layout.type, phantom(layout.dims, low, high), layout.byteOrder));
    ASSERT_FALSE(all.empty()) << layout.flags();
    EXPECT_EQ(all[0].layout.flags(), layout.flags());
    EXPECT_TRUE(all[0].isConvincing) << layout.flags();
    for (const auto& guess : all) EXPECT_EQ(guess.layout.fileSize(), layout.fileSize());
  }
}

TEST_F(RawGuessing, SeesThroughMissingSamplesAndCompression) {
  Values values = phantom({40, 30, 20}, 0, 1);
  std::ranges::replace_if(values, [](double value) { return value < 0.1; }, NAN);
  EXPECT_EQ(best(gzip(bytesOf<float>(values)), {}, "a.raw.gz"), "--dims 40x30x20 --dtype float32");
}

TEST_F(RawGuessing, KeepsToWhatIsKnown) {
  const std::string bytes = bytesOf<std::uint16_t>(phantom({40, 30, 20}, 0, 4000));
  EXPECT_EQ(best(bytes, {.dims = {{20, 30, 40}}}), "--dims 20x30x40 --dtype uint16");
  EXPECT_EQ(best(bytes, {.dims = {{40, 30, 1}}}), "--dims 40x30x20 --dtype uint16");
  EXPECT_EQ(best(bytes, {.dims = {{40, 30, 33}}}), "none");
  EXPECT_EQ(best(bytes, {.type = SampleType::Int16}), "--dims 40x30x20 --dtype int16");
  EXPECT_EQ(best(noise(30001) + bytes, {.offset = 30001}),
            "--dims 40x30x20 --dtype uint16 --offset 30001");
  EXPECT_EQ(best(bytes, {.offset = 1ULL << 62}), "none");
}

TEST_F(RawGuessing, WithoutCluesItPrefersTheNameOrACubeAndIsUnsure) {
  for (const std::string& bytes : {noise(64000), std::string(64000, 0)}) {
    EXPECT_EQ(best(bytes), "--dims 40x40x40 --dtype uint8");
    EXPECT_THAT(best(bytes, {}, "a_80_80_10.raw"), HasSubstr("80x80x10"));
    EXPECT_FALSE(guesses(bytes).at(0).isConvincing);
  }
}

TEST_F(RawGuessing, EveryGuessFitsEvenATinyFile) {
  for (std::size_t size = 0; size < 100; ++size) {
    for (const auto& guess : guesses(noise(size))) EXPECT_EQ(guess.layout.fileSize(), size);
  }
}

TEST_F(RawGuessing, LooksIntoAFileTooLargeToRead) {
  const auto path = folder.write("hole.raw", "");
  std::filesystem::resize_file(path, 4096ULL * 4096 * 4096);
  std::ofstream{path, std::ios::in}.seekp(4096LL * 4096 * 4095).put('x');
  const io::RawFile file{path, progress};
  const RawLayout layout = io::guessRawLayouts(file, {}, "", progress).at(0).layout;
  ASSERT_EQ(layout.dims, glm::ivec3{4096});
  EXPECT_EQ(io::previewRawSlice(file, layout, 4095, 64, progress).at(0, 0), Pixel{255});
}

TEST_F(RawGuessing, ASliceIsStretchedThinnedAndEndsWithTheFile) {
  const io::RawFile file{folder.write("a.raw", "h" + bytesOf<short>(ramp(14, -7), ByteOrder::Big)),
                         progress};
  const RawLayout layout{{4, 2, 3}, SampleType::Int16, ByteOrder::Big, 1};
  const auto greys = [&](int slice, int side) {
    std::vector<int> found;
    for (const Pixel pixel : io::previewRawSlice(file, layout, slice, side, progress).pixels) {
      found.push_back(pixel.a == 0 ? -1 : pixel.r);
    }
    return found;
  };
  EXPECT_THAT(greys(1, 4), ElementsAre(0, 51, 102, 153, 204, 255, -1, -1));
  EXPECT_THAT(greys(0, 2), ElementsAre(0, 85, 170, 255));
  EXPECT_THAT(greys(2, 1), ElementsAre(-1));
}

TEST_F(RawGuessing, TheRefusalNamesTheBestGuess) {
  const std::string bytes = bytesOf<short>(phantom({40, 30, 20}, -1000, 2000), ByteOrder::Big);
  for (const char* name : {"scan.raw", "scan", "scan_40x30x20.raw", "scan_int16.bin"}) {
    EXPECT_THAT(errorReading(name, bytes),
                HasSubstr("best guess: --dims 40x30x20 --dtype int16 --endian big)"));
  }
  EXPECT_THAT(errorReading("noise.raw", noise(8000)), HasSubstr("a weak guess"));
  EXPECT_THAT(errorReading("noise.zip", noise(8000)), testing::Not(HasSubstr("guess")));
}

using PickedFiles = ReaderTest;

TEST_F(PickedFiles, SlicesMeanTheirFolderAndOtherFilesTheFirst) {
  const auto tiff = [](int next) {
    return "II" + bytesOf<short>({42, 8, 0, 1, 0, 0, 0, 0, 0, 0}) + bytesOf<int, int>({next});
  };
  const std::string dicom = std::string(128, 0) + "DICM";
  const auto pick = [&](const std::vector<std::string>& contents) {
    std::vector<std::filesystem::path> paths;
    paths.reserve(contents.size());
    for (const auto& bytes : contents) {
      paths.push_back(folder.write("in/" + std::to_string(paths.size()), bytes));
    }
    const io::PickedVolume picked = io::volumeAmong(paths);
    return picked.path.filename().string() + (picked.leavesOthers ? " only" : "");
  };
  EXPECT_EQ(pick({"\x89PNG"}), "0");
  EXPECT_EQ(pick({"\x89PNG", "\x89PNG"}), "in");
  EXPECT_EQ(pick({"stray", tiff(0), tiff(0), tiff(0)}), "in");
  EXPECT_EQ(pick({tiff(26), tiff(26)}), "0 only");
  EXPECT_EQ(pick({"stray", dicom, dicom, dicom}), "2");
  EXPECT_EQ(pick({"NRRD0004", "\x89PNG"}), "0 only");
  const std::vector apart{folder.write("a/0", tiff(0)), folder.write("b/1", tiff(0))};
  EXPECT_EQ(io::volumeAmong(apart).path, apart[0]);
  const std::vector absent{folder / "gone", folder / "in"};
  EXPECT_EQ(io::volumeAmong(absent).path, absent[0]);
}

}  // namespace
}  // namespace isoscope::test
