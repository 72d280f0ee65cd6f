#pragma once

#include "io/byte_stream.hpp"
#include "io/stored_type.hpp"

namespace isoscope::io {

/// Passes a byte-order mark, if there is one, and turns UTF-16 into UTF-8.
Stream decodeText(Stream source);
bool startsWithUtf16(ByteStream& stream);

/// Pairs of hexadecimal digits, with white space anywhere, as bytes.
Stream decodeHex(Stream source);

/// Numbers between white space or commas, as values of `type` in native byte order. A number that
/// the type cannot hold is an error.
Stream decodeNumbers(Stream source, StoredType type);
/// Likewise as floats, with what fixed-width columns lead to: a sign that touches the number before
/// it, as in "1.5E-01-2.5E-01", and an exponent of three digits without its letter, as in
/// "1.5-101".
Stream decodeFortranNumbers(Stream source);

}  // namespace isoscope::io
