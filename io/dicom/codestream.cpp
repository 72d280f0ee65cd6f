#include "io/dicom/codestream.hpp"

#include <map>
#include <string>

#include "io/binary_fields.hpp"

namespace isoscope::io::dicom {
namespace {

using Segments = std::multimap<int, std::string_view>;

// The marker segments between the first marker, which has no length, and `last`.
Segments segmentsBefore(int last, std::string_view bytes) {
  const BinaryFields fields{bytes, ByteOrder::Big};
  Segments segments;
  for (std::size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xFF';) {
    const int marker = fields.at<std::uint8_t>(at + 1);
    const std::size_t length = fields.at<std::uint16_t>(at + 2);
    if (marker == 0xFF) {
      ++at;  // fill
      continue;
    }
    if (marker == last || length < 2) break;
    segments.emplace(marker, bytes.substr(at + 4, length - 2));
    at += 2 + length;
  }
  return segments;
}

// Empty unless there is one of at least `size` bytes.
std::string_view findSegment(const Segments& segments, int marker, std::size_t size,
                             std::string_view start = {}) {
  for (auto [at, end] = segments.equal_range(marker); at != end; ++at) {
    if (at->second.size() >= size && at->second.starts_with(start)) return at->second;
  }
  return {};
}

std::optional<Colour> colourOfJpeg(std::string_view bytes) {
  constexpr int kStartOfScan = 0xDA;
  const Segments segments = segmentsBefore(kStartOfScan, bytes);
  // The lossy processes. The lossless one transforms no colours, whatever markers its writer adds.
  std::string_view frame;
  for (const int marker : {0xC0, 0xC1, 0xC2}) {
    if (frame.empty()) frame = findSegment(segments, marker, 15);
  }
  if (frame.empty()) return std::nullopt;

  const std::string ids{frame[6], frame[9], frame[12]};
  if (ids == "RGB" || ids == "rgb") return Colour::Rgb;
  if (const std::string_view adobe = findSegment(segments, 0xEE, 12, "Adobe"); !adobe.empty()) {
    return adobe[11] == 0 ? Colour::Rgb : Colour::Ybr;
  }
  const bool jfif = !findSegment(segments, 0xE0, 5, "JFIF").empty();
  const bool subsampled = frame[7] != frame[10];
  if (jfif || subsampled || ids == "\1\2\3") return Colour::Ybr;
  return std::nullopt;
}

// The decoder undoes a multiple component transform, which is defined from RGB.
std::optional<Colour> colourOfJpeg2000(std::string_view bytes) {
  constexpr int kStartOfTile = 0x90;
  constexpr int kCodingStyle = 0x52;
  const std::size_t start = bytes.find("\xFF\x4F\xFF\x51");
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view style =
      findSegment(segmentsBefore(kStartOfTile, bytes.substr(start)), kCodingStyle, 5);
  if (style.empty() || style[4] == 0) return std::nullopt;
  return Colour::Rgb;
}

}  // namespace

std::optional<Colour> colourOfCodestream(Codec codec, std::string_view bytes) {
  if (codec == Codec::Jpeg) return colourOfJpeg(bytes);
  if (codec == Codec::Jpeg2000) return colourOfJpeg2000(bytes);
  return std::nullopt;
}

}  // namespace isoscope::io::dicom
