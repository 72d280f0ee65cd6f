#pragma once

#include <cstddef>
#include <cstdint>

// Shared with isoscope-dicom, so it needs no library.
namespace isoscope::io::dicom {

enum class Codec : std::uint8_t { None, Rle, Jpeg, JpegLs, Jpeg2000 };

/// What a pixel holds once it is decoded. In Ybr422, two pixels share their chroma.
enum class Colour : std::uint8_t { Grey, Rgb, Ybr, Ybr422 };

struct PixelFormat {
  int columns = 0;
  int rows = 0;
  int bitsAllocated = 0;
  int bitsStored = 0;
  /// Unused bits below the stored ones.
  int lowBit = 0;
  Codec codec = Codec::None;
  Colour colour = Colour::Grey;
  bool isSigned = false;
  bool floating = false;
  bool planar = false;
  bool bigEndian = false;

  std::size_t pixelCount() const { return static_cast<std::size_t>(columns) * rows; }
  int samplesPerPixel() const { return colour == Colour::Grey ? 1 : 3; }
  std::size_t frameBytes() const {
    return pixelCount() * (colour == Colour::Ybr422 ? 2 : samplesPerPixel()) * (bitsAllocated / 8);
  }
};

/// What isoscope-dicom reads from the socket that is its standard input, followed by `size` bytes
/// of one compressed frame. It answers with the frame's bytes, or else exits.
struct DecodeRequest {
  /// Changes with the layout, so that a decoder from another version gives no answer.
  static constexpr std::uint64_t kVersion = 1;

  std::uint64_t version = kVersion;
  std::uint64_t size = 0;
  PixelFormat format;
};

}  // namespace isoscope::io::dicom
