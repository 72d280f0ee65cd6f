#pragma once

#include <memory>

#include "geometry/backend.hpp"

namespace isoscope {

/// All cores, with the widest SIMD that the processor has. It works everywhere.
std::unique_ptr<Backend> makeCpuBackend();

}  // namespace isoscope
