#pragma once

#include "io/byte_stream.hpp"
#include "io/read_options.hpp"

// The binary data of a VTK XML file. Where these streams can skip without decoding, they state
// an exact size, which lets several threads share the blocks.
namespace isoscope::io::vtk {

enum class Compressor { None, Zlib, Lz4 };

struct BinaryFormat {
  ByteOrder byteOrder = ByteOrder::Little;
  /// Of the numbers in an array's header: 4 or 8.
  std::size_t wordSize = 4;
  Compressor compressor = Compressor::None;
};

/// Ends at the first letter that is not base64. White space is one, unless the text is `broken`.
Stream decodeBase64(Stream text, bool broken);

/// The `size` bytes of the array whose header is next in `source`.
Stream decodeArray(Stream source, const BinaryFormat& format, std::uint64_t size);

}  // namespace isoscope::io::vtk
