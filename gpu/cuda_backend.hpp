#pragma once

#include <memory>

#include "geometry/backend.hpp"

namespace isoscope {

/// The first CUDA device. Throws DeviceError, with the reason and the remedy, when the build, the
/// driver or the card does not allow it.
std::unique_ptr<Backend> makeCudaBackend();

}  // namespace isoscope
