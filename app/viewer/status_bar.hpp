#pragma once

#include "scene/drawn_meshes.hpp"

namespace isoscope {

float statusBarHeight();

/// Along the bottom of the window: what makes the meshes and why, their size, and the times.
void drawStatusBar(const DrawnMeshes& meshes, double frameMilliseconds);

}  // namespace isoscope
