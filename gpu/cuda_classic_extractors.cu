#include "geometry/classic_extractor.hpp"
#include "gpu/cuda_classic_extractors.hpp"
#include "gpu/cuda_launches.cuh"

namespace isoscope {

extern template class VolumeOn<CudaExecutor>;
extern template class CompleteCells<CudaExecutor>;

std::unique_ptr<Extractor> makeCudaClassicExtractor(ExtractorKind kind, Welding welding) {
  return makeClassicExtractor<CudaExecutor>(kind, welding);
}

}  // namespace isoscope
