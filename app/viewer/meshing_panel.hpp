#pragma once

#include "scene/scene.hpp"

namespace isoscope {

/// The step and the extractor.
void drawMeshingPanel(Scene& scene);

}  // namespace isoscope
