#pragma once

#include "field/formula.hpp"

namespace isoscope {

/// Throws FormulaError, also past one of Formula's limits.
Formula::Parsed parseFormula(std::string_view text);

}  // namespace isoscope
