#include "tests/io/single_file.hpp"

namespace isoscope::test {
namespace {

std::string npyWith(const std::string& dictionary, const std::string& samples, char version = 1) {
  const Values length{static_cast<double>(dictionary.size() + 3)};
  return std::string{"\x93NUMPY"} + version + '\0' +
         (version == 1 ? bytesOf<std::uint16_t>(length) : bytesOf<std::uint32_t>(length)) +
         dictionary + "  \n" + samples;
}

std::string npy(const std::string& dtype, const std::string& shape, const std::string& samples,
                const std::string& fortran = "False") {
  return npyWith(
      "{'descr': '" + dtype + "', 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }",
      samples);
}

// The C-order places of the elements of an array, taken in Fortran order.
Values inFortranOrder(const std::vector<int>& shape) {
  int count = 1;
  for (const int size : shape) count *= size;
  Values places(count);
  for (int i = 0; i < count; ++i) {
    int rest = i;
    for (const int size : shape) {
      places[i] = places[i] * size + rest % size;
      rest /= size;
    }
  }
  return places;
}

using Npy = SingleFileTest;

TEST_F(Npy, ReadsEveryTypeInEitherByteOrder) {
  for (const SampleType type : kSampleTypes) {
    const std::string code = nameOf(type)[0] + std::to_string(bytesPerSample(type));
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
      const Volume volume = read("a.NPY", npy((order == ByteOrder::Big ? ">" : "<") + code,
                                              "4, 3, 2", bytesOf(type, ramp(24), order)));
      EXPECT_EQ(volume.info.type, type);
      EXPECT_EQ(volume.info.grid.dims, glm::ivec3(2, 3, 4));
      EXPECT_EQ(valuesOf(volume), ramp(24));
    }
  }
  EXPECT_THAT(valuesOf(read("a", npy("|b1", "1, 3", {"\0\1\xFF", 3}))), ElementsAre(0, 1, 1));
  EXPECT_THAT(valuesOf(read("a", npy(">f2", "1, 2", "\x3E\x01\xC1\x80"))),
              ElementsAre(1.5 + 0x1p-10, -2.75));
  const Volume wide = read("a", npy("<i8", "1, 2", bytesOf<std::int64_t>(Values{-1, 300})));
  EXPECT_EQ(wide.info.type, SampleType::Int16);
  EXPECT_THAT(valuesOf(wide), ElementsAre(-1, 300));
}

TEST_F(Npy, ReadsEveryVersionAndSpelling) {
  for (const char version : {'\1', '\2', '\3'}) {
    expectKnownByContent(npyWith(R"({"shape":(4L,3L,2L,),"fortran_order" : False,"descr":"u1"})",
                                 bytesOf<char>(ramp(24)), version),
                         ramp(24));
  }
}

TEST_F(Npy, FortranOrderGivesTheSameVolume) {
  const Volume volume =
      read("a",
           npy(">i8", "70, 3, 41",
               bytesOf<std::int64_t>(inFortranOrder({70, 3, 41}), ByteOrder::Big), "True"),
           {.spacing = {{1, 2, 3}}});
  EXPECT_EQ(volume.info.grid.dims, glm::ivec3(41, 3, 70));
  EXPECT_TRUE(hasRows(volume, {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0}));
  EXPECT_TRUE(valuesOf(volume) == ramp(70 * 3 * 41));
  EXPECT_EQ(valuesOf(read("a", npy("|u1", "3, 4", bytesOf<char>(inFortranOrder({3, 4})), "True"))),
            ramp(12));
}

TEST_F(Npy, FortranOrderIsReorderedInBlocks) {
  // Several planes to a block, then several blocks to a plane.
  for (const std::vector<int>& shape : {std::vector{130, 130, 130}, {1500, 1400, 2}}) {
    const Values places = inFortranOrder(shape);
    const std::string sizes =
        std::to_string(shape[0]) + "," + std::to_string(shape[1]) + "," + std::to_string(shape[2]);
    const std::string samples{reinterpret_cast<const char*>(places.data()), places.size() * 8};
    const Volume volume = read("a", npy("=f8", sizes, samples, "True"));
    EXPECT_TRUE(
        std::ranges::equal(volume.samples<double>(), ramp(static_cast<int>(places.size()))));
  }
}

TEST_F(Npy, FurtherAxesAreFramesAndChannels) {
  const auto expectBothOrders = [&](const std::vector<int>& shape, const ReadOptions& options,
                                    const Values& values) {
    std::string sizes;
    for (const int size : shape) sizes += std::to_string(size) + ",";
    const Values places = inFortranOrder(shape);
    const Values inOrder = ramp(static_cast<int>(places.size()));
    EXPECT_EQ(valuesOf(read("a", npy("<i2", sizes, bytesOf<short>(inOrder)), options)), values);
    const Volume volume = read("a", npy("<i2", sizes, bytesOf<short>(places), "True"), options);
    EXPECT_EQ(valuesOf(volume), values);
    return std::pair{volume.info.frames, volume.info.channels};
  };
  EXPECT_EQ(expectBothOrders({3, 4, 3, 2}, {.frame = 2}, ramp(24, 48)), std::pair(3, 1));
  EXPECT_EQ(expectBothOrders({2, 3, 4, 3, 2}, {.frame = 1, .channel = 1}, ramp(24, 96)),
            std::pair(2, 3));
  EXPECT_EQ(expectBothOrders({2, 2, 5, 6, 3}, {.frame = 1, .channel = 2}, ramp(60, 182, 3)),
            std::pair(2, 3));
  EXPECT_EQ(expectBothOrders({2, 5, 6, 2}, {.channel = 1}, ramp(60, 1, 2)), std::pair(1, 2));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("taken as channels")));

  EXPECT_EQ(valuesOf(read("a", npy("|u1", "2, 5, 6, 3", std::string(180, 7)))), Values(60, 7));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("luminance")));
}

TEST_F(Npy, WarnsIfTheAxisTakenAsXMayBeChannels) {
  for (const char* shape : {"7, 8, 9, 6", "1, 7, 8, 9, 6"}) {
    EXPECT_EQ(read("a", npy("|u1", shape, noise(3024))).info.grid.dims, glm::ivec3(6, 9, 8));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("its last, of 6, as x")));
  }
  read("a", npy("|u1", "6, 9, 8, 7", noise(3024)));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Npy, KeepsNan) {
  for (const char* fortran : {"False", "True"}) {
    EXPECT_THAT(valuesOf(read("A.NPY", npy("<f4", "1, 1, 2", bytesOf<float>({NAN, 1}), fortran))),
                ElementsAre(testing::IsNan(), 1));
  }
}

TEST_F(Npy, RefusesWhatIsNoVolume) {
  EXPECT_THAT(errorReading("a", npy("|O", "2, 2", noise(99))), HasSubstr("Python objects"));
  EXPECT_THAT(errorReading("a", npy("<c8", "2, 2", noise(32))), HasSubstr("dtype \"<c8\""));
  EXPECT_THAT(errorReading("a", npyWith("{'descr': [('shape', '<f4')], 'fortran_order': False, "
                                        "'shape': (2, 2)}",
                                        noise(16))),
              HasSubstr("structured array"));
  for (const char* shape : {"", "4,", "2, 2, 2, 2, 2, 2"}) {
    EXPECT_THAT(errorReading("a", npy("|u1", shape, noise(64))), HasSubstr("2 to 5 axes"));
  }
  EXPECT_THAT(errorReading("a", npy("|u1", "0, 2", "")), HasSubstr("empty array"));
  EXPECT_THAT(errorReading("a", npy("|u1", "100000, 100000, 100000", noise(1024), "True")),
              HasSubstr("expected 1,000,000,000,000,"));
  EXPECT_THAT(errorReading("a", npyWith("{}", "", 4)), HasSubstr("format 4"));
  EXPECT_THAT(
      errorReading("a.npz", "PK\3\4" + std::string(22, 0) + bytesOf<short>(Values{5, 0}) + "a.npy"),
      HasSubstr("unzip it"));
  const std::string file = npy("<f2", "4, 3, 2", noise(48), "True");
  expectDamageIsSafe("a.npy", file, file.size());
}

}  // namespace
}  // namespace isoscope::test
