#pragma once

#include "scene/drawn_meshes.hpp"

namespace isoscope {

float statusBarHeight();

/// Along the bottom of the window: what makes the meshes and why, their size, and the times.
/// A `coarsening` above 1 marks them as a preview.
void drawStatusBar(const DrawnMeshes& meshes, int coarsening, double frameMilliseconds);

}  // namespace isoscope
