#pragma once

#include "io/byte_stream.hpp"

// Headers in text, as people and their editors save them.
namespace isoscope::io {

/// In lower case, without spaces, hyphens and underscores.
std::string headerKeyword(std::string_view text);

/// Whether `text`, regardless of letter case, spaces, hyphens and underscores, is one of the
/// `keywords`, which are written without those and have spaces between them.
bool isOneOf(std::string_view text, std::string_view keywords);

/// Headers pasted from a web page hold no-break spaces.
std::string withPlainSpaces(std::string_view line);

/// LF, which also serves for CRLF, or the lone CR of old Macs.
char lineTerminator(ByteStream& stream);

/// Without zeros and high bytes, so that recognising a format sees through UTF-16 and byte-order
/// marks.
std::string asciiOf(std::string_view head);

}  // namespace isoscope::io
