#pragma once

#include "io/byte_stream.hpp"

namespace isoscope::io {

bool startsWithGzip(ByteStream& stream);
bool startsWithZlib(ByteStream& stream);
bool startsWithBzip2(ByteStream& stream);

/// These decode members that follow one another as one stream, and ignore padding after the last.
/// A member's checksum is verified at its end, so only reading to the end proves the bytes right.
Stream decodeGzip(Stream source);
Stream decodeBzip2(Stream source);
/// Likewise, but there is only one member.
Stream decodeZlib(Stream source);

}  // namespace isoscope::io
