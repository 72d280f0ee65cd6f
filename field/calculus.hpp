#pragma once

#include "field/graph.hpp"

// The tapes that are derived from a formula's own.
namespace isoscope {

/// In its own graph. A Voxel counts as constant.
Point gradientOf(Expr value);

/// With its exact gradient, unless it reads a volume: that has no finer slope than its samples.
FieldTapes surfaceTapes(const Tape& formula);

/// Of a function that is negative within half of slot::kSheetThickness of the formula's surface at
/// slot::kSheetLevel, and positive beyond.
FieldTapes sheetTapes(const Tape& formula);

}  // namespace isoscope
