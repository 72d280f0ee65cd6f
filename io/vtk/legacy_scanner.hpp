#pragma once

#include <vector>

#include "io/byte_stream.hpp"

namespace isoscope::io::vtk {

/// Steps through a legacy file, in which words and lines of text alternate with data.
class LegacyScanner {
 public:
  explicit LegacyScanner(Stream text) : text_(std::move(text)) {}

  /// Empty at the end.
  std::string word();
  /// Passes the next word if it is `keyword`, given in lower case. Otherwise passes nothing, so
  /// binary data may follow.
  bool accept(std::string_view keyword);
  /// The rest of this line, whose end is passed too.
  std::string line();
  /// These throw InputError, naming `keyword`, if something else comes.
  std::vector<double> numbers(int count, std::string_view keyword);
  std::uint64_t count(std::string_view keyword);

  /// These return how many there were: fewer than asked only at the end.
  std::uint64_t skipWords(std::uint64_t count);
  std::uint64_t skipBytes(std::uint64_t count) { return text_->skip(count); }
  std::uint64_t skipLines(std::uint64_t count);
  std::uint64_t skipBinaryStrings(std::uint64_t count);

  /// Whether this line has no more words.
  bool atLineEnd();
  bool atEnd() { return text_->peek(1).empty(); }
  std::uint64_t position() const { return text_->position(); }

 private:
  Stream text_;
};

}  // namespace isoscope::io::vtk
