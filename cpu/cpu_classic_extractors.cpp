#include "cpu/cpu_classic_extractors.hpp"

#include "cpu/cpu_executor.hpp"
#include "geometry/classic_extractor.hpp"

namespace isoscope {

std::unique_ptr<Extractor> makeCpuClassicExtractor(ExtractorKind kind, Welding welding) {
  return makeClassicExtractor<CpuExecutor>(kind, welding);
}

}  // namespace isoscope
