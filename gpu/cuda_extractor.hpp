#pragma once

#include <memory>

#include "geometry/backend.hpp"

namespace isoscope {

/// The bit-plane extractor on CUDA.
std::unique_ptr<Extractor> makeCudaExtractor();

}  // namespace isoscope
