#pragma once

#include <glm/vec3.hpp>

#include "io/meshes/mesh_source.hpp"

namespace isoscope::io {

/// Takes the first word off `text`. Empty if there is none.
inline std::string_view takeWord(std::string_view& text) {
  // Control characters count as space, for the end-of-file mark of DOS. Zeros are damage.
  const auto isSpace = [](char c) { return c > 0 && c <= ' '; };
  std::size_t first = 0;
  while (first < text.size() && isSpace(text[first])) ++first;
  std::size_t end = first;
  while (end < text.size() && !isSpace(text[end])) ++end;
  const std::string_view word{text.data() + first, end - first};
  text.remove_prefix(end);
  return word;
}

/// Whether `word` is the lower-case `keyword` in any letter case.
inline bool isKeyword(std::string_view word, std::string_view keyword) {
  if (word.size() != keyword.size()) return false;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] != keyword[i] && (word[i] | ' ') != keyword[i]) return false;
  }
  return true;
}

/// The lines of a text file, ended by LF, CRLF or CR, without byte-order marks and no-break spaces.
/// The stream stays just behind the last line taken.
class TextLines {
 public:
  explicit TextLines(MeshSource& source);

  /// Valid until the next call. Nothing at the end.
  std::optional<std::string_view> next();
  /// Takes a word off `rest`, which moves on through the lines. Empty at the end.
  std::string_view nextWord(std::string_view& rest);
  /// Of the last line taken, from 1.
  std::uint64_t number() const { return number_; }

  /// Also takes a decimal comma, with one warning.
  double numberOf(std::string_view word);
  /// Takes three usable coordinates off `text`.
  glm::dvec3 takePosition(std::string_view& text);

  /// Throws InputError, with the line's number.
  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void failExpecting(std::string_view expected, std::string_view word) const;

 private:
  MeshSource& source_;
  char terminator_;
  std::uint64_t number_ = 0;
  std::string copy_;
  bool metComma_ = false;
};

}  // namespace isoscope::io
