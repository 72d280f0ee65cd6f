#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <string_view>

#include "io/read_options.hpp"

namespace isoscope::io {

/// What an MRC or CCP4 header says, unchecked but for the sizes and the mode's range.
struct MrcHeader {
  static constexpr std::size_t kSize = 1024;

  ByteOrder byteOrder = ByteOrder::Little;
  /// Whether it has the word "MAP", as files have since 2000.
  bool stamped = false;
  int mode = 0;
  int spaceGroup = 0;
  int extendedSize = 0;
  double lowest = 0;
  double highest = 0;

  // For columns, rows and sections.
  glm::ivec3 size{0};
  glm::ivec3 start{0};
  /// The cell's edge that each runs along, from 1.
  glm::ivec3 edges{0};

  // For the cell's edges a, b and c.
  glm::ivec3 intervals{0};
  glm::dvec3 lengths{0};
  glm::dvec3 degrees{0};

  glm::dvec3 origin{0};
  /// Whether ORIGIN holds what cannot be a position, which leaves `origin` zero.
  bool hasJunkOrigin = false;
  /// Set if IMOD wrote the file.
  std::optional<unsigned> imodFlags;
  /// CCP4's rotation of the whole map, which is not the skew of the cell.
  bool hasSkewMatrix = false;
  /// Microscopes' variant, with other units, and wavelengths and times among the sections.
  bool deltaVision = false;

  bool namesEachEdge() const;
};

/// Nothing if `bytes` are too few, or make no sense in either byte order.
std::optional<MrcHeader> parseMrcHeader(std::string_view bytes);

}  // namespace isoscope::io
