#include <cstring>

#include "tests/io/blocks.hpp"
#include "tests/io/images/image_files.hpp"

namespace isoscope::test {
namespace {

using LargeTiffBlocks = ReaderTest;

// One strip or tile of just over 8 MiB for each plane.
TiffPage largePage(int compression, int samples = 1) {
  return {.width = 2050,
          .height = 2050,
          .pixels = patchwork(std::size_t{2050} * 2050 * 2 * samples),
          .bits = 16,
          .samples = samples,
          .compression = compression,
          .rowsPerStrip = 2050};
}

bool holdsBytes(const Volume& volume, std::string_view bytes) {
  return bytes ==
         std::string_view{reinterpret_cast<const char*>(volume.bytes.data()), volume.bytes.size()};
}

TEST_F(LargeTiffBlocks, AreDecodedInBandsUnderEachCompression) {
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_PACKBITS, COMPRESSION_LZW,
                                COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD}) {
    TiffPage page = largePage(compression);
    EXPECT_TRUE(holdsBytes(read("a.tif", tiffOf({page})), page.pixels)) << compression;
    page.tile = 2064;
    if (compression == COMPRESSION_LZW || compression == COMPRESSION_ZSTD) {
      page.moreTags = [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_PREDICTOR, 2); };
    }
    EXPECT_TRUE(holdsBytes(read("a.tif", tiffOf({page}, "wb")), page.pixels)) << compression;
  }
}

TEST_F(LargeTiffBlocks, GiveTheLuminanceThatSmallOnesDo) {
  for (const int planar : {PLANARCONFIG_CONTIG, PLANARCONFIG_SEPARATE}) {
    TiffPage page = largePage(COMPRESSION_NONE, 3);
    page.photometric = PHOTOMETRIC_RGB;
    page.planar = planar;
    const Volume large = read("a.tif", tiffOf({page}));
    page.rowsPerStrip = 16;
    const Volume small = read("a.tif", tiffOf({page}));
    EXPECT_EQ(std::memcmp(large.bytes.data(), small.bytes.data(), small.bytes.size()), 0);
  }
}

TEST_F(LargeTiffBlocks, AreRefusedIfTheyEndTooSoon) {
  for (const int compression : {COMPRESSION_PACKBITS, COMPRESSION_LZW, COMPRESSION_ZSTD}) {
    std::string file = tiffOf({largePage(compression)});
    const std::size_t entry =
        file.rfind(bytesOf<std::uint16_t>({TIFFTAG_STRIPBYTECOUNTS, TIFF_LONG, 1, 0}));
    file.replace(entry + 8, 4, bytesOf<std::uint32_t, std::size_t>({file.size() / 2}));
    EXPECT_THAT(errorReading("a.tif", file), HasSubstr("compressed data")) << compression;
  }
}

}  // namespace
}  // namespace isoscope::test
