#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isoscope {

struct Token {
  enum class Kind { Number, Name, Symbol, End };

  Kind kind = Kind::End;
  /// A name as it was typed, or a symbol in its ASCII form. ";" ends a statement, and the bars of
  /// an absolute value are "|(" and ")|".
  std::string text;
  double number = 0;
  /// Where it starts, in bytes.
  std::size_t offset = 0;
};

/// Ends with one End. A line's end is a ";" unless the statement plainly goes on, and no ";" is
/// first, last or repeated. Throws FormulaError.
std::vector<Token> tokensOf(std::string_view text);

}  // namespace isoscope
