#pragma once

// Marks a function that both the CPU and the GPU run.
#ifdef __CUDACC__
#define ISOSCOPE_HD __host__ __device__ __forceinline__
#else
#define ISOSCOPE_HD [[gnu::always_inline]] inline
#endif

namespace isoscope {

template <class T>
ISOSCOPE_HD constexpr T divideRoundingUp(T count, T divisor) {
  return (count + divisor - 1) / divisor;
}

}  // namespace isoscope
