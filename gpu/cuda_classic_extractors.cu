#include "gpu/cuda_classic_extractors.hpp"

#include "core/error.hpp"

namespace isoscope {

std::unique_ptr<Extractor> makeCudaClassicExtractor(ExtractorKind /*kind*/, Welding /*welding*/) {
  throw UsageError("this extractor is not built yet");
}

}  // namespace isoscope
