#pragma once

#include "render/look.hpp"

namespace isoscope {

/// What the user asked for in this frame, by a button or a key.
struct ViewRequests {
  bool fit = false;
  bool screenshot = false;
};

/// The shading, the buttons for the view, and a reminder of what the mouse does.
void drawLookPanel(Look& look, ViewRequests& requests);

}  // namespace isoscope
