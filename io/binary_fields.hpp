#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "io/stored_type.hpp"

namespace isoscope::io {

/// The numbers in a binary header.
struct BinaryFields {
  std::string_view bytes;
  ByteOrder order;

  /// Element `index` of the array that starts at byte `offset`.
  template <class T>
  T at(std::size_t offset, std::size_t index = 0) const {
    std::array<char, sizeof(T)> value{};
    bytes.copy(value.data(), sizeof(T), offset + index * sizeof(T));
    if (order != kNativeOrder) std::ranges::reverse(value);
    return std::bit_cast<T>(value);
  }
};

}  // namespace isoscope::io
