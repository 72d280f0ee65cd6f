#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace isoscope {
namespace {

constexpr std::string_view kSpace = " \t\r\n\v\f";

template <class Number>
std::optional<Number> parseExactly(std::string_view text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return number;
}

// `text` with the one sign that from_chars takes.
std::string withPlainSign(std::string_view text) {
  constexpr std::string_view kMinusSign = "\u2212";
  text = trim(text);
  if (text.starts_with(kMinusSign)) return "-" + std::string{text.substr(kMinusSign.size())};
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return std::string{text};
}

// The length of the well-formed multi-byte character that starts `text`, or 0.
std::size_t utf8Length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (text.size() < length) return 0;
  unsigned code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<unsigned, 3> kSmallest{0xA0, 0x800, 0x10000};  // 80 to 9F are controls
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  return code < kSmallest.at(length - 2) || code > 0x10FFFF || surrogate ? 0 : length;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::string toLower(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> splitWords(std::string_view text) {
  auto words = split(text, kSpace);
  std::erase(words, std::string_view{});
  return words;
}

std::optional<double> parseNumber(std::string_view text) {
  if (const auto number = parseExactly<double>(text)) return number;
  std::string plain = withPlainSign(text);
  std::ranges::replace_if(plain, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');
  return parseExactly<double>(plain);
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  return parseExactly<std::int64_t>(withPlainSign(text));
}

std::string formatBytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} bytes", bytes);
  constexpr std::array kUnits{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) amount /= 1024;
  return fmt::format("{:.1f} {}", amount, kUnits.at(unit));
}

std::string formatCount(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string printable(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = utf8Length(text);
    if (length > 0) {
      clean += text.substr(0, length);
    } else if (byte >= 0xA0) {
      clean += static_cast<char>(0xC0 | byte >> 6);
      clean += static_cast<char>(0x80 | (byte & 0x3F));
    } else {
      clean += byte < 0x20 || byte >= 0x7F ? '?' : text[0];
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return clean;
}

}  // namespace isoscope
