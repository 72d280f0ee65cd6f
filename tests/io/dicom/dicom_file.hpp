#pragma once

#include <fmt/format.h>

#include <map>

#include "io/dicom/tags.hpp"
#include "tests/io/fixture.hpp"

namespace isoscope::test {

using io::dicom::Tag;

inline constexpr Tag kPixelData{0x7FE0'0010};
inline constexpr std::string_view kImplicitVr = "1.2.840.10008.1.2";
inline constexpr std::string_view kExplicitVr = "1.2.840.10008.1.2.1";
inline constexpr std::string_view kBigEndian = "1.2.840.10008.1.2.2";
inline constexpr std::string_view kDeflated = "1.2.840.10008.1.2.1.99";

inline std::string fromHex(std::string_view hex) {
  std::string bytes;
  for (std::size_t at = 0; at < hex.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(std::string{hex.substr(at, 2)}, nullptr, 16));
  }
  return bytes;
}

/// A data set to be written, as a file or as an item of a sequence.
class DicomFile {
 public:
  explicit DicomFile(std::string_view syntax = kExplicitVr) : syntax_(syntax) {}

  /// An axial CT slice of 4x3 unsigned 16-bit pixels, from `first` upwards.
  static DicomFile slice(double z, double first = 0, std::string_view syntax = kExplicitVr) {
    DicomFile file{syntax};
    file.text(Tag::SopClass, "1.2.840.10008.5.1.4.1.1.2").text(Tag::Modality, "CT");
    file.text(Tag::InstanceUid, fmt::format("2.25.{}.{}", z, first)).text(Tag::SeriesUid, "2.25.1");
    file.numbers(Tag::Position, {0, 0, z}).numbers(Tag::Orientation, {1, 0, 0, 0, 1, 0});
    file.numbers(Tag::PixelSpacing, {1, 1}).numbers(Tag::SliceThickness, {2});
    file.word(Tag::Columns, 4).word(Tag::Rows, 3).word(Tag::BitsAllocated, 16);
    return file.pixels(ramp(12, first));
  }

  DicomFile& set(Tag tag, std::string vr, std::string bytes, bool delimited = false) {
    if (bytes.size() % 2 != 0) bytes += vr == "LO" ? ' ' : '\0';
    elements_[tag] = {std::move(vr), std::move(bytes), delimited};
    return *this;
  }
  DicomFile& without(Tag tag) {
    elements_.erase(tag);
    return *this;
  }
  DicomFile& text(Tag tag, std::string value) { return set(tag, "LO", std::move(value)); }
  DicomFile& numbers(Tag tag, const Values& values) {
    return text(tag, fmt::format("{}", fmt::join(values, "\\")));
  }
  DicomFile& word(Tag tag, int value) { return set(tag, "US", encoded<std::uint16_t>(value)); }
  template <class T = std::uint16_t>
  DicomFile& pixels(const Values& values) {
    word(Tag::BitsAllocated, 8 * sizeof(T)).word(Tag::PixelRepresentation, std::is_signed_v<T>);
    return set(kPixelData, sizeof(T) == 1 ? "OB" : "OW", bytesOf<T>(values, order()));
  }
  DicomFile& fragments(const std::vector<std::string>& parts, const std::string& offsets = "") {
    std::string bytes = marker(0xE000, offsets.size()) + offsets;
    for (std::string part : parts) {
      part.resize((part.size() + 1) / 2 * 2);
      bytes += marker(0xE000, part.size()) + part;
    }
    return set(kPixelData, "OB", bytes, true);
  }
  DicomFile& sequence(std::uint32_t tag, const std::vector<DicomFile>& items, bool delimited) {
    std::string bytes;
    for (const DicomFile& item : items) {
      const std::string body = item.body();
      bytes += delimited ? marker(0xE000, ~0U) + body + marker(0xE00D, 0)
                         : marker(0xE000, body.size()) + body;
    }
    return set(Tag{tag}, "SQ", bytes, delimited);
  }

  std::string body() const {
    std::string bytes;
    for (const auto& [tag, element] : elements_) {
      const auto number = static_cast<std::uint32_t>(tag);
      const std::size_t length = element.delimited ? ~0U : element.bytes.size();
      bytes += encoded<std::uint16_t>(number >> 16) + encoded<std::uint16_t>(number);
      if (syntax_ == kImplicitVr) {
        bytes += encoded<std::uint32_t>(length);
      } else if (element.vr[0] == 'O' || element.vr == "SQ" || element.vr == "UN") {
        bytes += element.vr + std::string(2, '\0') + encoded<std::uint32_t>(length);
      } else {
        bytes += element.vr + encoded<std::uint16_t>(length);
      }
      bytes += element.bytes + (element.delimited ? marker(0xE0DD, 0) : "");
    }
    return bytes;
  }

  std::string bytes() const {
    const std::string start = std::string(128, '\0') + "DICM" +
                              DicomFile{}.set(Tag::TransferSyntax, "UI", syntax_).body();
    if (syntax_ != kDeflated) return start + body();
    const std::string zipped = gzip(body());
    const std::size_t header = zipped[3] == 0 ? 10 : 11;
    return start + zipped.substr(header, zipped.size() - header - 8);
  }

 private:
  struct Element {
    std::string vr;
    std::string bytes;
    bool delimited = false;
  };

  ByteOrder order() const { return syntax_ == kBigEndian ? ByteOrder::Big : ByteOrder::Little; }
  template <class T>
  std::string encoded(std::size_t value) const {
    return bytesOf<T, std::size_t>({value}, order());
  }
  std::string marker(int element, std::size_t length) const {
    return encoded<std::uint16_t>(0xFFFE) + encoded<std::uint16_t>(element) +
           encoded<std::uint32_t>(length);
  }

  std::string syntax_;
  std::map<Tag, Element> elements_;
};

class DicomTest : public ReaderTest {
 protected:
  void put(std::string_view name, const DicomFile& file) {
    std::filesystem::remove(folder / name);
    folder.write(name, file.bytes());
  }

  /// A PNG file of one pixel.
  void putPicture(std::string_view name) {
    folder.write(name,
                 fromHex("89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
                         "0000000a49444154789c636000000002000148afa4710000000049454e44ae426082"));
  }

  /// These stand in for ReaderTest's, as an error about DICOM must not show the path.
  std::string errorOpening(std::string_view name, const ReadOptions& options = {}) {
    try {
      open(name, options);
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::MatchesRegex("DICOM (folder|\"[^/\n]*\"): [^\n]*"));
      EXPECT_THAT(error.what(), testing::Not(HasSubstr(folder.path().string())));
      return error.what();
    }
    return "";
  }
  std::string errorReading(std::string_view name, std::string_view bytes) {
    std::filesystem::remove(folder / name);
    folder.write(name, bytes);
    return errorOpening(name);
  }
};

}  // namespace isoscope::test
