#pragma once

// ISOSCOPE_HD marks a function that both the CPU and the GPU run; ISOSCOPE_COLD, one they seldom
// do.
#ifdef __CUDACC__
#define ISOSCOPE_HD __host__ __device__ __forceinline__
#define ISOSCOPE_COLD __host__ __device__ __noinline__
#else
#define ISOSCOPE_HD [[gnu::always_inline]] inline
#define ISOSCOPE_COLD [[gnu::noinline]]
#endif

namespace isoscope {

template <class T>
ISOSCOPE_HD constexpr T divideRoundingUp(T count, T divisor) {
  return (count + divisor - 1) / divisor;
}

}  // namespace isoscope
