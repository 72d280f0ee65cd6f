// Volumes that are handed over in parts.
#include <thread>

#include "tests/io/nifti_file.hpp"

namespace isoscope::test {
namespace {

class Streaming : public ReaderTest {
 protected:
  // Reads pieces of 1,000 samples, in turn on three threads if the stream allows it.
  Volume receive(std::string_view name, const ReadOptions& options = {}) {
    Volume volume;
    const auto receiver = [&](const VolumeStream& stream) {
      volume = Volume::allocate(stream.info);
      threads = stream.anotherCursor ? 3 : 1;
      const std::size_t size = bytesPerSample(stream.info.type);
      const auto readShare = [&](const VolumeStream::Cursor& cursor, std::size_t share) {
        const std::size_t count = stream.info.sampleCount();
        for (std::size_t first = share * 1000; first < count; first += threads * 1000) {
          const std::size_t length = std::min<std::size_t>(1000, count - first);
          cursor(first, {&volume.bytes[first * size], length * size});
        }
      };
      std::vector<std::jthread> others;
      for (std::size_t share = 1; share < threads; ++share) {
        others.emplace_back(readShare, stream.anotherCursor(), share);
      }
      readShare(stream.cursor, 0);
    };
    Progress progress;
    threads = 0;
    Volume whole = readVolume(folder / name, options, progress, receiver);
    warnings = progress.takeWarnings();
    EXPECT_EQ(whole.bytes.empty(), threads > 0);
    return std::move(threads > 0 ? volume : whole);
  }

  void expectAsWhole(std::string_view name, std::size_t readers, const ReadOptions& options = {}) {
    const Volume whole = open(name, options);
    const auto wholeWarnings = warnings;
    const Volume received = receive(name, options);
    EXPECT_EQ(threads, readers) << name;
    EXPECT_TRUE(valuesOf(received) == valuesOf(whole)) << name;
    EXPECT_EQ(received.info.grid.indexToWorld, whole.info.grid.indexToWorld) << name;
    EXPECT_EQ(warnings, wholeWarnings) << name;
  }

  std::size_t threads = 0;
};

TEST_F(Streaming, PlainFilesAreSharedAmongThreads) {
  folder.write("a_50x40x33_uint16be.raw", noise(2 * 66000 + 20));
  expectAsWhole("a_50x40x33_uint16be.raw", 3, {.offset = 13, .spacing = {{1, 2, 3}}});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ignored 7 bytes")));

  folder.write("frames.nii", NiftiFile{.dims = {50, 40, 33, 3}, .samples = noise(198000)}.bytes());
  expectAsWhole("frames.nii", 3, {.frame = 1});

  const std::string slices = noise(3 * 2 * 2500);
  for (std::size_t slice = 0; slice < 3; ++slice) {
    folder.write("s" + std::to_string(slice), slices.substr(slice * 5000, 5000));
  }
  folder.write("parts.nhdr",
               "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 2 50 50 3\nencoding: raw\n"
               "kinds: vector domain domain domain\ndata file: s%d 0 2 1\n");
  expectAsWhole("parts.nhdr", 3, {.channel = 1});
}

TEST_F(Streaming, CompressedFilesAreReadInOrderAndStillChecked) {
  std::string file = gzip(NiftiFile{.dims = {100, 100, 10, 4}, .samples = noise(400000)}.bytes());
  folder.write("a.nii.gz", file);
  expectAsWhole("a.nii.gz", 1, {.frame = 2});
  file[1000] ^= 1;
  folder.write("a.nii.gz", file);
  EXPECT_THAT([&] { receive("a.nii.gz"); },
              ThrowsMessage<InputError>(HasSubstr("a.nii.gz: the gzip data is damaged")));
}

TEST_F(Streaming, SamplesAreConvertedOnTheWay) {
  folder.write("wide.nrrd",
               "NRRD0004\ntype: int64\ndimension: 3\nsizes: 20 30 4\nendian: little\n"
               "encoding: raw\n\n" +
                   bytesOf<std::int64_t>(ramp(2400)));
  expectAsWhole("wide.nrrd", 3);
}

}  // namespace
}  // namespace isoscope::test
