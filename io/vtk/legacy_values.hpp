#pragma once

#include "io/byte_stream.hpp"
#include "io/stored_type.hpp"

// How a legacy file spells types, names and colours.
namespace isoscope::io::vtk {

/// `name` is in lower case. Bits count as bytes.
StoredType legacyType(std::string_view name);
/// Printable, with "%20" as a space.
std::string decodeName(std::string_view word);
/// Colours are bytes in a binary file, and fractions of 255 in text. This gives the bytes.
Stream decodeFractions(Stream text);

}  // namespace isoscope::io::vtk
