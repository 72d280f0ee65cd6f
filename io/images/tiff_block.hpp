#pragma once

#include <memory>
#include <span>

#include "io/images/tiff_codecs.hpp"

namespace isoscope::io {

/// A strip or tile of TIFF, decoded some rows at a time. libtiff holds all of a block as stored and
/// as decoded. It also stops short of deflate's checksum, and so takes damaged blocks for sound.
class TiffBlock {
 public:
  struct Rows {
    std::size_t size = 0;
    int bits = 8;
    /// Samples from one pixel to the next.
    std::size_t stride = 1;
    /// TIFF's number: 1 for none, 2 for differences, 3 for differences of the bytes of floats.
    int predictor = 1;
    bool swapped = false;

    /// Whether `read` takes this predictor with these bits.
    bool areDecodable() const;
  };

  TiffBlock(std::unique_ptr<TiffCodec> codec, const Rows& rows)
      : codec_(std::move(codec)), rows_(rows) {}

  /// Fills `out` with the next whole rows, in native byte order. Throws InputError for damage.
  void read(std::span<std::byte> out);
  /// After the last row. Verifies the checksum, if there is one.
  void finish() { codec_->finish(); }

 private:
  std::unique_ptr<TiffCodec> codec_;
  Rows rows_;
};

}  // namespace isoscope::io
