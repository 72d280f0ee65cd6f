#pragma once

#include <memory>

#include "geometry/backend.hpp"

namespace isoscope {

/// The bit-plane extractor on the CPU.
std::unique_ptr<Extractor> makeCpuExtractor();

}  // namespace isoscope
