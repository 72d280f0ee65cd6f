#pragma once

#include "geometry/sample_array.hpp"
#include "gpu/cuda_executor.hpp"

namespace isoscope {

/// See ValueCounts. It only queues the work.
void addValueCounts(CudaExecutor& executor, const SampleArray& array, std::uint64_t* counts);

}  // namespace isoscope
