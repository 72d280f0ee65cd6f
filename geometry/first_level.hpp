#pragma once

#include "geometry/level.hpp"
#include "geometry/statistics.hpp"

namespace isoscope {

/// Whether the data has both signs around a background of zero, like an orbital or a map of scores.
bool isCentredOnZero(const Statistics& statistics);

/// A level that shows something. It splits background from object by Otsu's method (1979); in data
/// centred on zero, where that would cut through the noise, it encloses the top hundredth.
/// Signed data with no background at all is taken for a function whose surface is at zero.
double firstLevel(const Statistics& statistics);

/// The solid side of a volume's level, unless the user says otherwise.
Inside usualInside(double level, const Statistics& statistics);

}  // namespace isoscope
