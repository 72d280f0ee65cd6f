#include <cmath>

#include "tests/io/images/image_files.hpp"

namespace isoscope::test {
namespace {

using TiffPixels = ReaderTest;

std::string withTagValue(std::string file, int tag, int value) {
  const std::size_t entry = file.rfind(bytesOf<std::uint16_t>({1.0 * tag, TIFF_SHORT, 1, 0}));
  return file.replace(
      entry + 2, 10,
      bytesOf<std::uint16_t>({TIFF_LONG}) + bytesOf<std::uint32_t>({1, 1.0 * value}));
}

TEST_F(TiffPixels, EveryLayoutAndCompressionGivesEverySlice) {
  constexpr int kPixels = 37 * 21;
  for (const char* mode : {"wl", "wb", "wl8", "wb8"}) {
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE,
                                  COMPRESSION_PACKBITS, COMPRESSION_ZSTD}) {
      for (const int tile : {0, 16}) {
        std::vector<TiffPage> pages(
            3, {.width = 37, .height = 21, .bits = 16, .compression = compression, .tile = tile});
        for (int z = 0; z < 3; ++z)
          pages[z].pixels = bytesOf<std::uint16_t>(ramp(kPixels, z * kPixels));
        const Volume volume = read("a.tif", tiffOf(pages, mode));
        EXPECT_EQ(valuesOf(volume), ramp(3 * kPixels)) << mode << compression << " " << tile;
        EXPECT_EQ(volume.info.grid.dims, glm::ivec3(37, 21, 3));
        EXPECT_THAT(warnings, IsEmpty());
      }
    }
  }
}

TEST_F(TiffPixels, SamplesKeepTheirTypeUnderEveryPredictor) {
  for (const SampleType type : kSampleTypes) {
    const bool sign = nameOf(type).starts_with("int");
    TiffPage page{.width = 5,
                  .height = 3,
                  .pixels = bytesOf(type, ramp(15, sign ? -50 : 0, 7), ByteOrder::Little),
                  .bits = static_cast<int>(8 * bytesPerSample(type)),
                  .kind = sign ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT,
                  .compression = COMPRESSION_ADOBE_DEFLATE};
    if (!isInteger(type)) page.kind = SAMPLEFORMAT_IEEEFP;
    for (int predictor = 1; predictor <= (isInteger(type) ? 2 : 3); ++predictor) {
      page.moreTags = [&](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_PREDICTOR, predictor); };
      const Volume volume = read("a.tif", tiffOf({page}, predictor == 3 ? "wl" : "wb"));
      EXPECT_EQ(volume.info.type, type);
      EXPECT_EQ(valuesOf(volume), ramp(15, sign ? -50 : 0, 7)) << predictor;
    }
  }
}

TEST_F(TiffPixels, TypesThatNoKernelTakesAreConverted) {
  const auto values = [&](const TiffPage& page) {
    return valuesOf(read("a.tif", tiffOf({page}, "wb")));
  };
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_CCITTFAX4}) {
    EXPECT_THAT(
        values(
            {.width = 3, .height = 2, .pixels = "\xa0\x60", .bits = 1, .compression = compression}),
        ElementsAre(1, 0, 1, 0, 1, 1));
  }
  EXPECT_THAT(values({.pixels = "\x7f", .bits = 4, .kind = SAMPLEFORMAT_INT}), ElementsAre(7, -1));
  EXPECT_THAT(values({.width = 1, .height = 2, .pixels = "\xab\xc0\x12\x30", .bits = 12}),
              ElementsAre(0xabc, 0x123));
  EXPECT_THAT(values({.pixels = "\xab\xc1\x23", .bits = 12}), ElementsAre(0xabc, 0x123));
  EXPECT_THAT(values({.width = 1, .pixels = "\x01\x02\x03", .bits = 24}), ElementsAre(0x030201));
  EXPECT_THAT(values({.width = 5,
                      .pixels = bytesOf<std::uint16_t>({0x3c00, 0xc100, 1, 0x7c00, 0x7e00}),
                      .bits = 16,
                      .kind = SAMPLEFORMAT_IEEEFP}),
              ElementsAre(1, -2.5, 0x1p-24, INFINITY, testing::IsNan()));

  const TiffPage wide{
      .pixels = bytesOf<std::int64_t>({-1, 300}), .bits = 64, .kind = SAMPLEFORMAT_INT};
  const Volume volume = read("a.tif", tiffOf({wide, wide}));
  EXPECT_EQ(volume.info.type, SampleType::Int16);
  EXPECT_THAT(valuesOf(volume), ElementsAre(-1, 300, -1, 300));
}

TEST_F(TiffPixels, ColourOpensAsLuminanceAndSaysSo) {
  const auto expectLuminance = [&](const TiffPage& page, const Values& expected) {
    const Values found = valuesOf(read("a.tif", tiffOf({page})));
    EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(1.5), expected));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
  };
  TiffPage page{.pixels = bytesOf<std::uint8_t>({200, 0, 0, 0, 100, 0}),
                .samples = 3,
                .photometric = PHOTOMETRIC_RGB};
  expectLuminance(page, {43, 72});
  page.planar = PLANARCONFIG_SEPARATE;
  expectLuminance(page, {50, 0});
  page.tile = 16;
  expectLuminance(page, {50, 0});
  expectLuminance({.width = 1,
                   .height = 2,
                   .pixels = bytesOf<std::uint8_t>({0, 0, 0, 0, 0, 255, 255, 0}),
                   .samples = 4,
                   .photometric = PHOTOMETRIC_SEPARATED},
                  {255, 54});
  std::string orange;
  for (int i = 0; i < 20 * 20; ++i) orange += "\xc8\x64\x32";
  expectLuminance(
      {.width = 20,
       .height = 20,
       .pixels = orange,
       .samples = 3,
       .photometric = PHOTOMETRIC_YCBCR,
       .compression = COMPRESSION_JPEG,
       .moreTags =
           [](TIFF* tiff) { TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB); }},
      Values(400, 118));
}

TEST_F(TiffPixels, SamplesThatAreNotColourAreChannels) {
  TiffPage page{.pixels = "\1\2\3\4", .samples = 2};
  EXPECT_THAT(valuesOf(read("a.tif", tiffOf({page}), {.channel = 1})), ElementsAre(2, 4));
  page.planar = PLANARCONFIG_SEPARATE;
  const Volume volume = read("a.tif", tiffOf({page, page}), {.channel = 1});
  EXPECT_THAT(valuesOf(volume), ElementsAre(3, 4, 3, 4));
  EXPECT_EQ(volume.info.channels, 2);
  EXPECT_THAT(errorOpening("a.tif", {.channel = 2}), HasSubstr("--channel 0 to 1"));
}

TEST_F(TiffPixels, APaletteGivesItsIndices) {
  std::vector<std::uint16_t> table(256, 65535);
  const TiffPage page{
      .pixels = "\3\7", .photometric = PHOTOMETRIC_PALETTE, .moreTags = [&](TIFF* tiff) {
        TIFFSetField(tiff, TIFFTAG_COLORMAP, table.data(), table.data(), table.data());
      }};
  EXPECT_THAT(valuesOf(read("a.tif", tiffOf({page}))), ElementsAre(3, 7));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("indices")));
}

TEST_F(TiffPixels, IsKnownByContentAndLoadsGzipped) {
  const std::string file = tiffOf(numberedPages(3));
  for (const auto& [name, bytes] :
       {std::pair{"Côte 1.TIF.GZ", gzip(file)}, {"a.nii", file}, {"a", bzip2(file)}}) {
    const Volume volume = read(name, bytes);
    EXPECT_EQ(volume.info.format, "tiff");
    EXPECT_EQ(valuesOf(volume), valuesOfPages({0, 1, 2}));
  }
  EXPECT_THAT(errorReading("a.tif.gz", gzip(file).substr(0, 60)), HasSubstr("cut short"));
  EXPECT_EQ(read("a_2x2x2_uint8.raw", file.substr(0, 8)).info.format, "raw");
  EXPECT_THAT(errorReading("a.tif", "some text"), HasSubstr("does not start like TIFF"));
}

TEST_F(TiffPixels, WhatIsNotReadIsNamed) {
  EXPECT_THAT(errorReading("a.tif", tiffOf({{.bits = 64, .kind = SAMPLEFORMAT_COMPLEXIEEEFP}})),
              HasSubstr("complex"));
  EXPECT_THAT(errorReading("a.tif", withTagValue(tiffOf({{}}), TIFFTAG_COMPRESSION, 33003)),
              HasSubstr("compression of type 33003"));
  EXPECT_THAT(errorReading("a.tif", withTagValue(tiffOf({{.bits = 12}}), TIFFTAG_COMPRESSION, 7)),
              HasSubstr("JPEG of 12 bits"));
}

TEST_F(TiffPixels, AHugeClaimIsRefusedBeforeAllocating) {
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_ADOBE_DEFLATE}) {
    std::string file = tiffOf({{.compression = compression}});
    for (const int tag : {TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH, TIFFTAG_ROWSPERSTRIP}) {
      file = withTagValue(file, tag, 1000000);
    }
    EXPECT_THAT(errorReading("a.tif", file), HasSubstr("damaged or cut short"));
  }
}

TEST_F(TiffPixels, ALoopOfDirectoriesIsRefused) {
  std::string file = tiffOf(numberedPages(2));
  EXPECT_THAT(errorReading("a.tif", file.replace(file.size() - 4, 4, file.substr(4, 4))),
              HasSubstr("loop"));
}

TEST_F(TiffPixels, AFileCutShortIsRefused) {
  const std::string file = tiffOf(numberedPages(2));
  for (std::size_t size = 1; size < file.size(); ++size) {
    EXPECT_NE(errorReading("a.tif", file.substr(0, size)), "") << size;
  }
}

TEST_F(TiffPixels, DamageNeverCrashesOrReachesTheTerminal) {
  for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_JPEG}) {
    const TiffPage page{.width = 20,
                        .height = 8,
                        .pixels = noise(160),
                        .compression = compression,
                        .tile = compression == COMPRESSION_LZW ? 16 : 0};
    const std::string file = tiffOf({page});
    int refused = 0;
    testing::internal::CaptureStderr();
    for (std::size_t at = 0; at < file.size(); ++at) {
      std::string damaged = file;
      damaged[at] = static_cast<char>(~damaged[at]);
      try {
        read("a.tif", damaged);
      } catch (const Error&) {
        ++refused;
      }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_GT(refused, 20);
  }
}

TEST_F(TiffPixels, DamagedDeflateIsRefusedByItsChecksum) {
  std::string pixels = noise(1000);
  for (char& pixel : pixels) pixel &= 3;
  const std::string file = tiffOf(
      {{.width = 100, .height = 10, .pixels = pixels, .compression = COMPRESSION_ADOBE_DEFLATE}});
  for (std::size_t at = 50; at < 250; ++at) {
    std::string damaged = file;
    damaged[at] ^= 4;
    EXPECT_THAT(errorReading("a.tif", damaged), HasSubstr("compressed data")) << at;
  }
}

TEST_F(TiffPixels, ReportsProgressAndCanBeCancelled) {
  const auto path = folder.write("a.tif", tiffOf(numberedPages(50)));
  Progress progress;
  readVolume(path, {}, progress);
  EXPECT_EQ(progress.state().fraction, 1);
  Progress cancelling{[&](const Progress::State&) { cancelling.cancel(); }};
  EXPECT_THROW(readVolume(path, {}, cancelling), Cancelled);
}

}  // namespace
}  // namespace isoscope::test
