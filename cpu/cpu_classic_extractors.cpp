#include "cpu/cpu_classic_extractors.hpp"

#include "core/error.hpp"

namespace isoscope {

std::unique_ptr<Extractor> makeCpuClassicExtractor(ExtractorKind /*kind*/, Welding /*welding*/) {
  throw UsageError("this extractor is not built yet");
}

}  // namespace isoscope
