#include <cmath>

#include "tests/io/nifti_file.hpp"

namespace isoscope::test {
namespace {

class Nifti : public ReaderTest {
 protected:
  Volume load(const NiftiFile& file, const ReadOptions& options = {}) {
    return read("a.nii", file.bytes(), options);
  }
  std::string errorOf(const NiftiFile& file, const ReadOptions& options = {}) {
    return errorReading("a.nii", file.bytes(), options);
  }
};

TEST_F(Nifti, ReadsEveryTypeInBothVersionsAndByteOrders) {
  const Values codes{2, 256, 512, 4, 768, 8, 16, 64};
  for (int variant = 0; variant < 4; ++variant) {
    for (std::size_t i = 0; i < codes.size(); ++i) {
      const ByteOrder order = variant < 2 ? ByteOrder::Little : ByteOrder::Big;
      const Volume volume = load({.version = 1 + variant % 2,
                                  .order = order,
                                  .datatype = codes[i],
                                  .samples = bytesOf(kSampleTypes.at(i), ramp(24), order)});
      EXPECT_EQ(volume.info.type, kSampleTypes.at(i));
      EXPECT_EQ(volume.info.grid.dims, glm::ivec3(2, 3, 4));
      EXPECT_EQ(valuesOf(volume), ramp(24));
      EXPECT_EQ(volume.info.format, "nifti");
      EXPECT_EQ(volume.info.grid.frame, "RAS");
      EXPECT_THAT(warnings, IsEmpty());
    }
  }
}

TEST_F(Nifti, TakesSformThenQformThenPixdim) {
  for (const int version : {1, 2}) {
    NiftiFile file{.version = version,
                   .pixdim = {1, 2, 3, 4},
                   .quaternionAndOffset = {0, 0, std::sqrt(0.5), 7, 8, 9},
                   .sformRows = {5, 1, 0, -1, 0, 6, 0, -2, 0, 0, 7, -3}};
    EXPECT_TRUE(hasRows(load(file), {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0}));
    for (const Values& codes : {Values{0, 2}, Values{1, 4}}) {
      file.codes = codes;
      EXPECT_TRUE(hasRows(load(file), file.sformRows));
      EXPECT_THAT(warnings, IsEmpty());
    }
    file.pixdim[0] = -1;
    EXPECT_TRUE(hasRows(load(file), file.sformRows));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("handedness")));
    file.codes = {1, 0};
    EXPECT_TRUE(hasRows(load(file), {0, -3, 0, 7, 2, 0, 0, 8, 0, 0, -4, 9}));
  }
}

TEST_F(Nifti, FallsBackFromUnusableForms) {
  NiftiFile file{.codes = {1, 1}, .quaternionAndOffset = {1, 0, 0, 7, 8, 9}};
  for (const Values& rows : {Values(12), Values(12, 1), Values(12, NAN)}) {
    file.sformRows = rows;
    EXPECT_TRUE(hasRows(load(file), {1, 0, 0, 7, 0, -1, 0, 8, 0, 0, -1, 9}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("the qform is used")));
  }
  file.codes = {1, 0};
  file.quaternionAndOffset[3] = INFINITY;
  EXPECT_TRUE(hasRows(load(file), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("spacing alone")));
}

TEST_F(Nifti, BadSpacingBecomesOneWithAWarning) {
  for (const double bad : Values{0, -2, NAN, INFINITY}) {
    EXPECT_EQ(load({.pixdim = {1, 2, bad, 4}}).info.grid.spacing(), glm::dvec3(2, 1, 4));
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("a.nii"), HasSubstr("spacing along y"))));
  }
}

TEST_F(Nifti, LoadsAPictureAsOneSlice) {
  const Volume volume =
      load({.dims = {6, 4}, .codes = {0, 1}, .sformRows = {2, 0, 0, 1, 0, 0, 0, 2, 0, 3, 0, 3}});
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(6, 4, 1));
  EXPECT_TRUE(hasRows(volume, {2, 0, 0, 1, 0, 0, -1, 2, 0, 3, 0, 3}));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Nifti, AppliesSlopeAndInterceptWithoutWidening) {
  NiftiFile file{.dims = {1}, .datatype = 4, .samples = bytesOf<short>({1000})};
  for (const Values& row :
       {Values{0, 5, 1000}, {NAN, NAN, 1000}, {2, -1024, 976}, {-1, 0, -1000}, {2, NAN, 2000}}) {
    file.slopeAndIntercept = {row[0], row[1]};
    EXPECT_THAT(valuesOf(load(file)), ElementsAre(row[2]));
    EXPECT_EQ(load(file).info.type, SampleType::Int16);
  }
}

TEST_F(Nifti, NamesItsUnits) {
  EXPECT_EQ(load({.units = 0}).info.grid.units, "unspecified");
  EXPECT_EQ(load({.units = 1}).info.grid.units, "m");
  EXPECT_EQ(load({.units = 2 + 8}).info.grid.units, "mm");
  EXPECT_EQ(load({.version = 2, .units = 3}).info.grid.units, "microns");
}

TEST_F(Nifti, KeepsNan) {
  const Values values =
      valuesOf(load({.dims = {2}, .datatype = 16, .samples = bytesOf<float>({NAN, -INFINITY})}));
  EXPECT_TRUE(std::isnan(values[0]));
  EXPECT_EQ(values[1], -INFINITY);
}

TEST_F(Nifti, ChoosesFrameAndChannel) {
  const NiftiFile file{.dims = {2, 2, 1, 3, 2}};
  const Volume volume = load(file, {.frame = 1, .channel = 1});
  EXPECT_EQ(valuesOf(volume), ramp(4, 16));
  EXPECT_EQ(volume.info.frames, 3);
  EXPECT_EQ(volume.info.channels, 2);
  EXPECT_EQ(valuesOf(read("a.nii.gz", gzip(file.bytes()), {.frame = 2})), ramp(4, 8));
  EXPECT_THAT(errorOf(file, {.frame = 3}), HasSubstr("--frame 0 to 2"));
  EXPECT_THAT(errorOf(file, {.channel = -1}), HasSubstr("--channel 0 to 1"));
  EXPECT_THAT(errorOf({}, {.frame = 1}), HasSubstr("leave out --frame"));
}

TEST_F(Nifti, OpensColourAsLuminance) {
  const std::string rgb = bytesOf<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9});
  EXPECT_THAT(valuesOf(load({.dims = {4}, .datatype = 128, .samples = rgb})),
              ElementsAre(54, 182, 18, 9));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
  EXPECT_THAT(valuesOf(load({.dims = {3}, .datatype = 2304, .samples = rgb})),
              ElementsAre(54, 54, 61));
}

TEST_F(Nifti, NarrowsSixtyFourBitIntegers) {
  const std::pair<Values, SampleType> cases[] = {
      {{0, 255}, SampleType::UInt8},   {{-1, 127}, SampleType::Int8},
      {{0, 256}, SampleType::UInt16},  {{-1, 128}, SampleType::Int16},
      {{0, 4e9}, SampleType::UInt32},  {{-40000, 0}, SampleType::Int32},
      {{-1, 4e9}, SampleType::Float64}};
  for (const auto& [values, type] : cases) {
    const Volume volume = load({.dims = {2}, .datatype = 1024, .samples = bytesOf<long>(values)});
    EXPECT_EQ(volume.info.type, type);
    EXPECT_EQ(valuesOf(volume), values);
    EXPECT_THAT(warnings, IsEmpty());
  }
  const std::string huge = bytesOf<std::uint64_t>({1e19});
  EXPECT_THAT(valuesOf(load({.dims = {1}, .datatype = 1280, .samples = huge})), ElementsAre(1e19));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("rounded")));
}

TEST_F(Nifti, FindsTheSamplesAfterExtensions) {
  NiftiFile file{.offset = 368};
  file.samples.insert(0, 16, 'x');
  EXPECT_EQ(valuesOf(load(file)), ramp(24));
  EXPECT_EQ(valuesOf(load({.offset = 0})), ramp(24));
}

TEST_F(Nifti, ReadsTheNamedFileNotItsNamesake) {
  folder.write("a.nii", NiftiFile{}.bytes());
  folder.write("a.nii.gz", gzip(NiftiFile{.samples = std::string(24, 7)}.bytes()));
  EXPECT_EQ(valuesOf(open("a.nii")), ramp(24));
  EXPECT_EQ(valuesOf(open("a.nii.gz")), Values(24, 7));
}

TEST_F(Nifti, OpensAPairByEitherName) {
  const std::pair<std::string, std::string> pairs[] = {{"a.hdr", "a.img"},
                                                       {"B.HDR", "B.IMG"},
                                                       {"c.hdr", "c.img.gz"},
                                                       {"d.1.hdr.gz", "d.1.img"},
                                                       {"E.HDR.GZ", "E.img.GZ"}};
  const auto stored = [](const std::string& name, const std::string& bytes) {
    return name.ends_with("gz") || name.ends_with("GZ") ? gzip(bytes) : bytes;
  };
  for (const NiftiFile& file : {NiftiFile{.magic = "ni1", .offset = 0},
                                NiftiFile{.version = 2, .magic = "ni2", .offset = 0}}) {
    for (const auto& [header, image] : pairs) {
      folder.write(header, stored(header, file.header()));
      folder.write(image, stored(image, file.samples));
      EXPECT_EQ(valuesOf(open(header)), ramp(24)) << header;
      EXPECT_EQ(valuesOf(open(image)), ramp(24)) << image;
    }
  }
}

TEST_F(Nifti, PairsFilesThatAreCompressedAlike) {
  const NiftiFile file{.magic = "ni1", .offset = 0};
  folder.write("a.img", std::string(24, 7));
  folder.write("a.img.gz", gzip(file.samples));
  EXPECT_EQ(valuesOf(read("a.hdr.gz", gzip(file.header()))), ramp(24));
  EXPECT_EQ(valuesOf(read("a.hdr", file.header())), Values(24, 7));
}

TEST_F(Nifti, NamesTheFaultyHalfOfAPair) {
  const NiftiFile file{.magic = "ni1", .offset = 0};
  EXPECT_THAT(errorReading("a.hdr", file.header()), HasSubstr("a.img, which is missing"));
  EXPECT_THAT(errorReading("b.img", file.samples), HasSubstr(".hdr"));
  folder.write("a.img", "short");
  EXPECT_THAT(errorOpening("a.hdr"), HasSubstr("a.img: expected 24 bytes of data but found 5"));
}

TEST_F(Nifti, ReadsAnalyzeAsSpmDoes) {
  const NiftiFile file{.magic = "",
                       .dims = {2, 3, 4, 0},
                       .pixdim = {0, 2, 3, 4},
                       .offset = 0,
                       .slopeAndIntercept = {2, 0}};
  folder.write("a.img", file.samples);
  const Volume volume = read("a.hdr", file.header());
  EXPECT_EQ(volume.info.format, "analyze");
  EXPECT_EQ(valuesOf(volume), ramp(24, 0, 2));
  EXPECT_TRUE(hasRows(volume, {-2, 0, 0, 1, 0, 3, 0, -3, 0, 0, 4, -6}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("left and right")));

  folder.write("a.hdr", file.header().replace(253, 6, bytesOf<short>({2, 1, 3})));
  EXPECT_TRUE(hasRows(open("a.img"), {-2, 0, 0, 2, 0, 3, 0, 0, 0, 0, 4, -8}));
}

TEST_F(Nifti, RefusesImpossibleHeaders) {
  EXPECT_THAT(errorOf({.datatype = 32}), HasSubstr("complex"));
  EXPECT_THAT(errorOf({.dims = {2, -3, 4}}), HasSubstr("2x-3x4"));
  EXPECT_THAT(errorOf({.dims = {}}), HasSubstr("0 axes"));
  EXPECT_THAT(errorOf({.offset = NAN}), HasSubstr("at byte nan"));
  EXPECT_THAT(errorOf({.offset = 100}), HasSubstr("at byte 100"));
  EXPECT_THAT(errorOf({.version = 2, .dims = Values(7, 1e6)}), HasSubstr("impossibly large"));
  EXPECT_THAT(errorOf({.dims = {2, 3, 4, 2}}), HasSubstr("expected 400 bytes"));
}

}  // namespace
}  // namespace isoscope::test
