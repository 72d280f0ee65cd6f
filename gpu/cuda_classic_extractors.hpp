#pragma once

#include <memory>

#include "geometry/backend.hpp"

namespace isoscope {

/// `kind` is Scan or Histopyramid.
std::unique_ptr<Extractor> makeCudaClassicExtractor(ExtractorKind kind, Welding welding);

}  // namespace isoscope
