#pragma once

#include "cpu/cpu_executor.hpp"
#include "geometry/sample_array.hpp"

namespace isoscope {

/// See ValueCounts.
void addValueCounts(CpuExecutor& executor, const SampleArray& array, std::uint64_t* counts);

}  // namespace isoscope
