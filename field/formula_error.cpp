#include "field/formula_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/text.hpp"

namespace isoscope {
namespace {

bool continuesCharacter(char byte) { return (byte & 0xC0) == 0x80; }

TextPlace placeOf(std::string_view text, std::size_t offset) {
  TextPlace place;
  for (const char byte : text.substr(0, offset)) {
    if (byte == '\n') {
      place = {place.line + 1, 1};
    } else if (!continuesCharacter(byte)) {
      ++place.column;
    }
  }
  return place;
}

std::string describePlace(std::string_view text, std::size_t offset) {
  const TextPlace place = placeOf(text, offset);
  const bool hasLines = place.line > 1 || trim(text).find('\n') != std::string_view::npos;
  return (hasLines ? fmt::format("line {}, ", place.line) : "") +
         fmt::format("column {}", place.column);
}

// Letters added, dropped, changed, or swapped with their neighbour (Damerau 1964).
std::size_t editsBetween(std::string_view one, std::string_view other) {
  std::vector edits(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      std::size_t& least = edits[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      least = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                        edits[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
        least = std::min(least, edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

FormulaError::FormulaError(std::string_view text, std::size_t offset, const std::string& problem)
    : UsageError(describePlace(text, offset) + ": " + problem),
      offset_(offset),
      place_(placeOf(text, offset)),
      problem_(problem) {}

std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names) {
  const std::string wanted = toLower(typed.substr(0, 40));
  // In half edits, so that a name spelt out, like "cosine", comes between one edit and two.
  std::size_t best = 2 * ((wanted.size() + 1) / 3) + 1;
  std::string_view nearest;
  for (const std::string_view name : names) {
    const std::string lower = toLower(name.substr(0, 40));
    std::size_t distance = 2 * editsBetween(wanted, lower);
    if (std::min(lower.size(), wanted.size()) >= 3 &&
        (wanted.starts_with(lower) || lower.starts_with(wanted))) {
      distance = std::min<std::size_t>(distance, 3);
    }
    if (distance < best) nearest = name;
    best = std::min(best, distance);
  }
  return nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest);
}

std::string excerptOf(std::string_view text) {
  std::string spaced{trim(text).substr(0, 64)};
  std::ranges::replace_if(spaced, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  std::size_t kept = 48;
  if (spaced.size() <= kept) return printable(spaced);
  while (kept > 0 && continuesCharacter(spaced[kept])) --kept;
  return printable(spaced.substr(0, kept)) + "...";
}

}  // namespace isoscope
