#pragma once

#include "scene/scene.hpp"

namespace isoscope {

/// A box for `scene.cap`. A clip plane ticks and locks it.
void drawCapSwitch(const char* label, Scene& scene);

}  // namespace isoscope
