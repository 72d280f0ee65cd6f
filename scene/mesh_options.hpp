#pragma once

#include "scene/options.hpp"

namespace isoscope {

/// The part of allOptions() that cleans, refines and measures a surface.
std::vector<Option> meshOptions();

}  // namespace isoscope
