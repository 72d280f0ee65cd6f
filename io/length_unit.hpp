#pragma once

#include <string_view>

namespace isoscope::io {

struct LengthUnit {
  std::string_view name;
  /// NaN if it is not known.
  double metres;
};

/// Takes the usual spellings in any letter case. An unknown unit refers to `spelling`.
LengthUnit lengthUnitNamed(std::string_view spelling);

}  // namespace isoscope::io
