#pragma once

#include "scene/options.hpp"

namespace isoscope {

/// Opens the window, and returns when the user closes it. Throws DeviceError if it cannot open;
/// anything that goes wrong later is a message in the window.
void runViewer(const Settings& settings);

}  // namespace isoscope
