#pragma once

#include "core/volume.hpp"

namespace isoscope {

/// The built-in volume: a model of the electron density of C60, in electrons per cubic angstrom.
/// It is a sum of atoms and bond charges, made to be looked at, not a quantum calculation.
Volume fullereneDensity();

/// The density at which atoms and bonds both show.
inline constexpr double kFullereneLevel = 1.0;

}  // namespace isoscope
