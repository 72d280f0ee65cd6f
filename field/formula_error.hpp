#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace isoscope {

/// A place in a text, counting from 1. Columns are characters, not bytes.
struct TextPlace {
  int line = 1;
  int column = 1;
};

/// A formula that cannot be read. Its text is the place, and then the problem.
class FormulaError : public UsageError {
 public:
  /// `offset` is in bytes of `text`.
  FormulaError(std::string_view text, std::size_t offset, const std::string& problem);

  std::size_t offset() const { return offset_; }
  TextPlace place() const { return place_; }
  const std::string& problem() const { return problem_; }

 private:
  std::size_t offset_;
  TextPlace place_;
  std::string problem_;
};

/// "; did you mean sin?", or nothing if none of `names` is near `typed`.
std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names);

/// Printable, and short enough for a message.
std::string excerptOf(std::string_view text);

}  // namespace isoscope
