#pragma once

#include <optional>

#include "field/formula.hpp"
#include "field/formula_error.hpp"

namespace isoscope {

/// The box in which a formula is typed, with its error or its notes below.
class FormulaEditor {
 public:
  /// Gives the text whenever it has become another good formula. If `current` is not the one that
  /// it gave last, it takes that text.
  std::optional<Formula> draw(const Formula& current);
  /// Drops what has been typed since the last good formula.
  void reset() { good_.reset(); }
  bool hasError() const { return error_.has_value(); }

 private:
  std::string text_;
  std::optional<Formula> good_;
  std::optional<FormulaError> error_;
  /// A box that is being typed in keeps its own text, so another text takes another box.
  int box_ = 0;
};

}  // namespace isoscope
