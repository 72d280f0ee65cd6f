#pragma once

#include <string>
#include <string_view>

#include "field/field.hpp"

// The text of a formula file: a formula, and settings on lines that start with "@".
namespace isoscope {

inline constexpr std::string_view kFormulaExtension = ".formula";
inline constexpr std::size_t kMaxFormulaFileBytes = 2 * Formula::kMaxBytes;

/// Throws InputError with the line, but not the file's name.
Field fieldFromText(std::string_view text);
/// Reading it gives the same field, with the parameters that its formula has.
std::string textOfField(const Field& field);

/// Throws UsageError unless floats can tell the ends apart, and each low end is the lower.
void checkBounds(const Box& bounds);

}  // namespace isoscope
