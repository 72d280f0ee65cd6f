#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading and writing text, the same way in every locale.
namespace isoscope {

/// Without ASCII white space at either end.
std::string_view trim(std::string_view text);
std::string toLower(std::string_view text);

/// The pieces between any of `separators`, trimmed; empty pieces are kept.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// The pieces between runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

/// The whole of `text` as a number, or nothing. Takes surrounding space, a leading "+" or
/// typographic minus, Fortran's "1D3", and "nan" and "inf".
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// "1.5 GiB".
std::string formatBytes(std::uint64_t bytes);
/// "1,518,688".
std::string formatCount(std::uint64_t count);

/// Valid UTF-8 on one line, safe for a terminal, a title or JSON: control characters become "?"
/// and stray bytes are taken as Latin-1.
std::string printable(std::string_view text);

}  // namespace isoscope
