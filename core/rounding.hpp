#pragma once

#include <fmt/core.h>

#include "core/text.hpp"

namespace isoscope {

/// To so many significant decimal digits, so that the number which is shown is the one that is
/// used.
inline double roundedToDigits(double value, int digits) {
  return parseNumber(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

}  // namespace isoscope
