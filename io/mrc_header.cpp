#include "io/mrc_header.hpp"

#include <cmath>
#include <tuple>

#include "io/binary_fields.hpp"

namespace isoscope::io {
namespace {

template <class T>
glm::vec<3, T> tripleAt(const BinaryFields& fields, std::size_t offset) {
  return {fields.at<T>(offset, 0), fields.at<T>(offset, 1), fields.at<T>(offset, 2)};
}

std::optional<ByteOrder> machineStampOf(std::string_view bytes) {
  const std::string_view stamp = bytes.substr(212, 2);
  if (stamp == "DD" || stamp == "DA") return ByteOrder::Little;
  if (stamp == "\x11\x11") return ByteOrder::Big;
  return std::nullopt;
}

// Neither zero nor the junk that some writers leave in words they do not use.
bool isPlace(glm::vec3 place) {
  const auto sound = [](float at) { return at == 0 || (std::isnormal(at) && std::abs(at) < 1e8); };
  return place != glm::vec3{0} && sound(place.x) && sound(place.y) && sound(place.z);
}

// Before the stamps, their place and that of the deviation held the origin as z, x and y. A header
// that merely lacks the stamps has at most the deviation there.
glm::dvec3 unstampedOrigin(const BinaryFields& fields) {
  const glm::vec3 old = tripleAt<float>(fields, 208);
  const bool hasOld = !machineStampOf(fields.bytes) && isPlace(old) && (old[0] != 0 || old[1] != 0);
  return hasOld ? glm::dvec3{old[1], old[2], old[0]} : glm::dvec3{0};
}

std::optional<MrcHeader> parseInOrder(const BinaryFields& fields) {
  constexpr std::int32_t kImodStamp = 1146047817;
  constexpr std::uint16_t kDeltaVisionStamp = 0xC0A0;
  MrcHeader header{.byteOrder = fields.order,
                   .stamped = fields.bytes.substr(208, 3) == "MAP",
                   .mode = fields.at<std::int32_t>(12),
                   .spaceGroup = fields.at<std::int32_t>(88),
                   .extendedSize = fields.at<std::int32_t>(92),
                   .lowest = fields.at<float>(76),
                   .highest = fields.at<float>(80),
                   .size = tripleAt<std::int32_t>(fields, 0),
                   .start = tripleAt<std::int32_t>(fields, 16),
                   .edges = tripleAt<std::int32_t>(fields, 64),
                   .intervals = tripleAt<std::int32_t>(fields, 28),
                   .lengths = tripleAt<float>(fields, 40),
                   .degrees = tripleAt<float>(fields, 52)};
  if (header.mode < 0 || header.mode > 255) return std::nullopt;
  if (std::min({header.size.x, header.size.y, header.size.z}) < 1) return std::nullopt;
  if (const glm::vec3 origin = tripleAt<float>(fields, 196); isPlace(origin)) {
    header.origin = origin;
  } else if (header.stamped) {
    header.hasJunkOrigin = origin != glm::vec3{0};
  } else {
    header.origin = unstampedOrigin(fields);
  }
  if (fields.at<std::int32_t>(152) == kImodStamp) header.imodFlags = fields.at<std::uint32_t>(156);
  header.hasSkewMatrix = fields.at<std::int32_t>(96) == 1 && std::isnormal(fields.at<float>(100));
  header.deltaVision = !header.stamped && fields.at<std::uint16_t>(96) == kDeltaVisionStamp;
  return header;
}

}  // namespace

bool MrcHeader::namesEachEdge() const {
  return std::ranges::is_permutation(std::array{edges.x, edges.y, edges.z}, std::array{1, 2, 3});
}

std::optional<MrcHeader> parseMrcHeader(std::string_view bytes) {
  if (bytes.size() < MrcHeader::kSize) return std::nullopt;
  const auto little = parseInOrder({bytes, ByteOrder::Little});
  const auto big = parseInOrder({bytes, ByteOrder::Big});
  if (!little || !big) return little ? little : big;
  // Only in mode 0 can both make sense. The machine stamp is often wrong, so it counts last.
  const auto merit = [&](const MrcHeader& header) {
    const glm::dvec3 size{header.size};
    return std::tuple{header.namesEachEdge(), -size.x * size.y * size.z,
                      machineStampOf(bytes) == header.byteOrder};
  };
  return merit(*big) > merit(*little) ? big : little;
}

}  // namespace isoscope::io
