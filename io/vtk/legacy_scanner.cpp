#include "io/vtk/legacy_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope::io::vtk {
namespace {

constexpr std::size_t kLongestText = 4096;

// 1A ends a text file under DOS.
bool isGap(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1A';
}

// The first word of `text`, as a part of it.
std::string_view firstWord(std::string_view text) {
  const auto* start = std::ranges::find_if_not(text, isGap);
  return {start, std::find_if(start, text.end(), isGap)};
}

[[noreturn]] void rejectWord(std::string_view keyword, std::string_view word,
                             std::string_view wanted) {
  if (word.empty()) {
    throw InputError(fmt::format("is cut short in {}; copy or download it again", keyword));
  }
  throw InputError(
      fmt::format("{} has {} where {} belongs; correct it", keyword, excerpt(word), wanted));
}

}  // namespace

std::string LegacyScanner::word() {
  while (true) {
    const std::string_view text = text_->peek(kLongestText).substr(0, kLongestText);
    const std::string_view found = firstWord(text);
    if (found.data() == text.data()) {
      text_->skip(found.size());
      return std::string{found};
    }
    text_->skip(found.data() - text.data());
  }
}

bool LegacyScanner::accept(std::string_view keyword) {
  if (toLower(firstWord(text_->peek(kLongestText).substr(0, kLongestText))) != keyword) {
    return false;
  }
  word();
  return true;
}

std::string LegacyScanner::line() {
  std::string start;
  for (std::string_view text = text_->peek(1); !text.empty(); text = text_->peek(1)) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (start.size() < kLongestText) start += text.substr(0, end);
    text_->skip(end);
    if (end == text.size()) continue;
    text_->skip(text_->peek(2).starts_with("\r\n") ? 2 : 1);
    break;
  }
  return start;
}

bool LegacyScanner::atLineEnd() {
  const std::string_view text = text_->peek(kLongestText).substr(0, kLongestText);
  return firstWord(text.substr(0, text.find_first_of("\r\n"))).empty();
}

std::vector<double> LegacyScanner::numbers(int count, std::string_view keyword) {
  std::vector<double> values;
  while (std::ssize(values) < count) {
    const std::string text = word();
    const std::optional<double> value = parseNumber(text);
    if (!value) rejectWord(keyword, text, "a number like 1.5");
    values.push_back(*value);
  }
  return values;
}

std::uint64_t LegacyScanner::count(std::string_view keyword) {
  const std::string text = word();
  const std::optional<std::int64_t> value = parseInteger(text);
  if (!value || *value < 0) rejectWord(keyword, text, "a count");
  return *value;
}

std::uint64_t LegacyScanner::skipWords(std::uint64_t count) {
  std::uint64_t done = 0;
  bool inWord = false;
  while (done < count) {
    const std::string_view text = text_->peek(1);
    if (text.empty()) return done + (inWord ? 1 : 0);
    std::size_t at = 0;
    for (; at < text.size() && done < count; ++at) {
      const bool gap = isGap(text[at]);
      done += inWord && gap ? 1 : 0;
      inWord = !gap;
    }
    text_->skip(at);
  }
  return done;
}

std::uint64_t LegacyScanner::skipLines(std::uint64_t count) {
  std::uint64_t done = 0;
  for (; done < count && !atEnd(); ++done) line();
  return done;
}

// Each has its length in front, big-endian, whose top two bits say if that takes 8, 4, 2 or 1
// bytes.
std::uint64_t LegacyScanner::skipBinaryStrings(std::uint64_t count) {
  std::uint64_t done = 0;
  for (; done < count && !atEnd(); ++done) {
    const std::string_view ahead = text_->peek(8);
    const std::size_t width = 8 >> (static_cast<unsigned char>(ahead[0]) >> 6);
    std::uint64_t length = ahead[0] & 0x3F;
    for (const char byte : ahead.substr(1, width - 1)) {
      length = length << 8 | static_cast<unsigned char>(byte);
    }
    if (text_->skip(width + length) < width + length) break;
  }
  return done;
}

}  // namespace isoscope::io::vtk
