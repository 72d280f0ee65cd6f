#include "io/dicom/mosaic.hpp"

#include <fmt/core.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "core/text.hpp"
#include "io/binary_fields.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io::dicom {
namespace {

// The numbers of a field of a CSA header of the second kind. A field is a name of 64 bytes and five
// words, of which the fourth counts its items. An item is four words, of which the second is the
// length of the text that follows.
std::vector<double> csaNumbers(std::string_view header, std::string_view name) {
  constexpr std::size_t kFieldSize = 84;
  constexpr std::size_t kItemSize = 16;
  if (!header.starts_with("SV10")) return {};
  const BinaryFields words{header, ByteOrder::Little};
  const auto textAt = [&](std::size_t at, std::size_t size) {
    const std::string_view text = header.substr(at, size);
    return text.substr(0, text.find('\0'));
  };
  for (std::size_t at = 16; at + kFieldSize <= header.size();) {
    const bool wanted = textAt(at, 64) == name;
    auto items = words.at<std::uint32_t>(at + 64, 3);
    std::vector<double> numbers;
    for (at += kFieldSize; items > 0 && at + kItemSize <= header.size(); --items) {
      const std::size_t size = words.at<std::uint32_t>(at, 1);
      at += kItemSize;
      if (size > header.size() - at) return {};
      if (const auto number = wanted ? parseNumber(textAt(at, size)) : std::nullopt) {
        numbers.push_back(*number);
      }
      at += (size + 3) / 4 * 4;
    }
    if (wanted) return numbers;
  }
  return {};
}

std::vector<double> csaNumbers(const Attributes& common, std::string_view name) {
  const std::vector<double> numbers = csaNumbers(common.bytes(Tag::CsaHeader), name);
  return numbers.empty() ? csaNumbers(common.bytes(Tag::CsaHeaderInSecondBlock), name) : numbers;
}

// 0 if it is not stated.
int countTiles(const Attributes& common) {
  const std::vector<double> count = csaNumbers(common, "NumberOfImagesInMosaic");
  if (count.size() == 1 && count[0] >= 1 && count[0] < 1 << 16) return static_cast<int>(count[0]);
  return common.wordOr(Tag::ImagesInMosaic, 0);
}

// From one tile to the next, which may be against the normal of the rows and columns.
glm::dvec3 directionOfTiles(const Attributes& common, const Slice& frame, ImageFile& file) {
  const glm::dvec3 normal = glm::normalize(glm::cross(frame.alongRow, frame.alongColumn));
  const std::vector<double> stated = csaNumbers(common, "SliceNormalVector");
  double sense = stated.size() == 3 ? glm::dot(normal, {stated[0], stated[1], stated[2]}) : 0;
  const bool known = std::abs(sense) > 0.9;
  // Siemens counts towards the left, the back or the head, unless the numbering is reversed.
  if (!known)
    sense = std::max({normal.x, normal.y, normal.z}) + std::min({normal.x, normal.y, normal.z});
  const std::vector<double> firstNumber = csaNumbers(common, "ProtocolSliceNumber");
  if (!known || (!firstNumber.empty() && firstNumber[0] > 1)) {
    file.warnings.emplace_back(
        "the order of the mosaic's slices is not certain, so they may be mirrored");
  }
  return sense < 0 ? -normal : normal;
}

}  // namespace

void splitMosaic(const Attributes& common, ImageFile& file) {
  Slice tile = file.slices[0];
  const int count = countTiles(common);
  const auto across = static_cast<int>(std::ceil(std::sqrt(count)));
  const glm::ivec2 whole = file.sliceSize;
  std::string_view lack;
  if (count == 0) {
    lack = "does not state its number of slices";
  } else if (file.slices.size() > 1 || whole % across != glm::ivec2{0}) {
    lack = "does not divide into its slices";
  } else if (!tile.placed || !isUsableLength(tile.nominalGap) || !isUsableLength(tile.spacing.x) ||
             !isUsableLength(tile.spacing.y)) {
    lack = "does not state its position and spacing";
  }
  if (!lack.empty()) {
    file.fault = fmt::format("is a mosaic that {}; export it again, unaltered", lack);
    return;
  }

  file.sliceSize = whole / across;
  // The stated position is the corner of the whole mosaic, if centred on the first slice.
  const glm::dvec2 margin = glm::dvec2{whole - file.sliceSize} / 2.0 * tile.spacing;
  const glm::dvec3 first = tile.position + tile.alongRow * margin.x + tile.alongColumn * margin.y;
  const glm::dvec3 step = directionOfTiles(common, tile, file) * tile.nominalGap;
  // Each mosaic is a volume of its own, even if motion correction has moved it.
  if (tile.volumeKey[0] == 0) tile.volumeKey[0] = file.instanceNumber;
  file.slices.clear();
  for (int index = 0; index < count; ++index) {
    tile.corner = glm::ivec2{index % across, index / across} * file.sliceSize;
    tile.position = first + step * static_cast<double>(index);
    file.slices.push_back(tile);
  }
}

}  // namespace isoscope::io::dicom
