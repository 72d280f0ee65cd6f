#include "tests/io/dicom/dicom_file.hpp"

namespace isoscope::test {
namespace {

using testing::Contains;

TEST_F(DicomTest, OpensColourAsLuminance) {
  const auto luminance = [&](const char* model, int planar, const Values& samples) {
    DicomFile file = DicomFile::slice(0).word(Tag::Columns, 2).word(Tag::Rows, 1);
    file.word(Tag::SamplesPerPixel, 3).word(Tag::PlanarConfiguration, planar);
    file.text(Tag::Photometric, model).pixels<std::uint8_t>(samples);
    return valuesOf(read("a", file.bytes()));
  };
  EXPECT_THAT(luminance("RGB", 0, {255, 0, 0, 9, 9, 9}), ElementsAre(54, 9));
  EXPECT_THAT(luminance("RGB", 1, {255, 9, 0, 9, 0, 9}), ElementsAre(54, 9));
  EXPECT_THAT(luminance("YBR_FULL", 0, {76, 85, 255, 9, 128, 128}), ElementsAre(54, 9));
  EXPECT_THAT(luminance("YBR_FULL_422", 0, {20, 9, 128, 128}), ElementsAre(20, 9));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

// The components (200, 30, 90) have these luminances as RGB and as YCbCr.
constexpr double kAsRgb = 70;
constexpr double kAsYbr = 215;  // of (146.7, 255, 26.3)

// Two pixels of those components, in baseline JPEG.
std::string colourJpeg(const std::string& markers, std::string_view ids) {
  std::string frame = fromHex("ffc00011080001000203");
  std::string scan = fromHex("ffda000c03");
  for (const char id : ids) {
    frame += id + fromHex("1100");
    scan += id + fromHex("00");
  }
  return fromHex("ffd8") + markers + fromHex("ffdb004300") + std::string(64, 1) + frame +
         fromHex(
             "ffc4001500010100000000000000000000000000000a09"
             "ffc40014100100000000000000000000000000000000") +
         scan + fromHex("003f004801de99efffd9");
}

std::string colourFile(std::string_view syntax, const char* model, const std::string& stream) {
  DicomFile file = DicomFile::slice(0, 0, syntax).word(Tag::Columns, 2).word(Tag::Rows, 1);
  file.word(Tag::SamplesPerPixel, 3).word(Tag::BitsAllocated, 8).text(Tag::Photometric, model);
  return file.fragments({stream}).bytes();
}

TEST_F(DicomTest, FollowsTheColourModelOfAJpegOverTheHeader) {
  const std::string jfif = fromHex("ffe000104a46494600010100000100010000");
  const std::string adobe = fromHex("ffee000e41646f6265006400000000");
  const std::pair<std::string, std::optional<double>> streams[] = {
      {colourJpeg(jfif, "abc"), kAsYbr},    {colourJpeg(adobe + '\1', "abc"), kAsYbr},
      {colourJpeg("", "\1\2\3"), kAsYbr},   {colourJpeg(adobe + '\0', "\1\2\3"), kAsRgb},
      {colourJpeg("", "RGB"), kAsRgb},      {colourJpeg(jfif, "RGB"), kAsRgb},
      {colourJpeg("", "abc"), std::nullopt}};
  for (const auto& [stream, own] : streams) {
    for (const auto& [model, stated] : {std::pair{"RGB", kAsRgb}, {"YBR_FULL_422", kAsYbr}}) {
      const double wanted = own.value_or(stated);
      EXPECT_THAT(valuesOf(read("a", colourFile("1.2.840.10008.1.2.4.50", model, stream))),
                  ElementsAre(wanted, wanted));
      EXPECT_THAT(warnings, Contains(HasSubstr("disagree")).Times(wanted == stated ? 0 : 1));
    }
  }
}

TEST_F(DicomTest, TakesJpeg2000WithAColourTransformAsRgb) {
  const std::string stream = fromHex(
      "ff4fff51002f000000000002000000010000000000000000000000020000000100000000000000000003070101"
      "070101070101ff52000c00000001010004040001ff5c00044040ff90000a0000000000200001ff93c7d40608fd"
      "57c7d406019f3fdf801802457fffd9");
  for (const char* model : {"YBR_RCT", "YBR_FULL"}) {
    EXPECT_THAT(valuesOf(read("a", colourFile("1.2.840.10008.1.2.4.90", model, stream))),
                ElementsAre(kAsRgb, kAsRgb));
  }
}

// Of red, green and grey, from the stored value `first`.
template <class Entry>
DicomFile paletteSlice(std::string_view syntax, int first, double full) {
  const ByteOrder order = syntax == kBigEndian ? ByteOrder::Big : ByteOrder::Little;
  DicomFile file = DicomFile::slice(0, 0, syntax).word(Tag::Rows, 1);
  for (const Tag tag : {Tag::RedDescriptor, Tag::GreenDescriptor, Tag::BlueDescriptor}) {
    file.set(tag, first < 0 ? "SS" : "US",
             bytesOf<std::int16_t, int>({3, first, 8 * sizeof(Entry)}, order));
  }
  file.set(Tag::RedTable, "OW", bytesOf<Entry>({full, 0, 9}, order));
  file.set(Tag::GreenTable, "OW", bytesOf<Entry>({0, full, 9}, order));
  file.set(Tag::BlueTable, "OW", bytesOf<Entry>({0, 0, 9}, order));
  return file.text(Tag::Photometric, "PALETTE COLOR");
}

TEST_F(DicomTest, OpensAPaletteAsLuminance) {
  for (const std::string_view syntax : {kImplicitVr, kExplicitVr, kBigEndian}) {
    DicomFile file =
        paletteSlice<std::uint16_t>(syntax, 5, 10000).pixels<std::uint8_t>({0, 6, 7, 200});
    EXPECT_THAT(valuesOf(read("a", file.bytes())), ElementsAre(2126, 7152, 9, 9)) << syntax;
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
  }
  DicomFile file =
      paletteSlice<std::uint8_t>(kExplicitVr, -2, 255).pixels<std::int16_t>({-2, -1, 0, -999});
  EXPECT_THAT(valuesOf(read("a", file.numbers(Tag::RescaleSlope, {2}).bytes())),
              ElementsAre(54, 182, 9, 54));
  EXPECT_THAT(errorReading("a", file.set(Tag::BlueTable, "OW", "ab").bytes()),
              HasSubstr("palette"));
  file.set(Tag::RedTable, "OW", "ab").set(Tag::GreenTable, "OW", "ab");
  EXPECT_THAT(errorReading("a", file.bytes()), HasSubstr("palette of the wrong size"));
}

}  // namespace
}  // namespace isoscope::test
