#pragma once

#include <algorithm>

#include "io/dicom/data_set.hpp"

namespace isoscope::io::dicom {

/// The luminance of each colour of a PALETTE COLOR image (PS3.3 C.7.6.3.1.5).
struct Palette {
  /// The stored value of the first entry.
  int first = 0;
  /// Whether the entries have 16 bits, and not 8.
  bool wide = false;
  /// Never empty.
  std::vector<std::uint16_t> entries;

  std::uint16_t lookUp(std::int64_t value) const {
    return entries[std::clamp<std::int64_t>(value - first, 0, std::ssize(entries) - 1)];
  }
};

/// Throws InputError if the three tables and their descriptors disagree.
Palette readPalette(const Attributes& common);

}  // namespace isoscope::io::dicom
