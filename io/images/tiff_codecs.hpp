#pragma once

#include <memory>
#include <span>

#include "io/images/seekable_file.hpp"

namespace isoscope::io {

/// Where a strip or tile lies.
struct StoredBlock {
  const SeekableFile& file;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// Decompresses one block, front to back. Its members throw InputError and Cancelled.
class TiffCodec {
 public:
  TiffCodec() = default;
  TiffCodec(const TiffCodec&) = delete;
  TiffCodec& operator=(const TiffCodec&) = delete;
  virtual ~TiffCodec() = default;

  /// Returns how many bytes of `out` it filled: 0 only at the end.
  virtual std::size_t produce(std::span<std::uint8_t> out) = 0;
  /// Passes the rest, if there is a checksum behind it.
  virtual void finish() {}
};

/// For no compression, deflate, LZW, PackBits and Zstandard, by TIFF's numbers. Otherwise null.
std::unique_ptr<TiffCodec> openTiffCodec(int compression, const StoredBlock& block,
                                         const Progress& progress);

/// The most bytes that one stored byte can decode to.
double bestRatioOf(int compression);

}  // namespace isoscope::io
