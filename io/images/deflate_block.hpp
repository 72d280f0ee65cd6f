#pragma once

#include <span>

#include "io/images/seekable_file.hpp"

namespace isoscope::io {

/// A strip or tile of TIFF that is compressed with deflate. libtiff stops when its output is full,
/// short of the checksum, and so takes many damaged blocks for sound ones.
struct DeflateBlock {
  std::uint64_t offset = 0;
  std::uint64_t storedSize = 0;
  std::size_t rowSize = 0;
  int bits = 8;
  /// Samples from one pixel to the next.
  std::size_t stride = 1;
  /// TIFF's number: 1 for none, 2 for differences, 3 for differences of the bytes of floats.
  int predictor = 1;
  bool swapped = false;

  /// Whether `decode` takes this predictor with these bits.
  bool isDecodable() const;
  /// Fills whole rows, in native byte order. Throws InputError for damage.
  void decode(const SeekableFile& file, std::span<std::byte> out, const Progress& progress) const;
};

}  // namespace isoscope::io
