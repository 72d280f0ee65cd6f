#pragma once

// What evaluating a formula takes beside its tape. The CPU includes this file, and NVRTC compiles
// its text, so it may use no library.
#ifndef __CUDACC_RTC__
#include <cmath>
#include <cstring>
#endif

namespace isoscope::kernel {

constexpr int kMaxUniforms = 48;

/// The volume that `v` reads, in the evaluator's memory.
struct Scan {
  const void* samples;
  long long rowLength;
  int type;  ///< A SampleType.
  int dims[3];
  float slope;
  float intercept;
};

/// All that a tape's result depends on, but the point.
struct Inputs {
  double indexToWorld[3][4];
  Scan scan;
  float uniforms[kMaxUniforms];
};

/// The rows to fill: those whose j and k are `first` plus a multiple of `step`.
struct Rows {
  float* samples;
  long long rowLength;
  int dims[3];
  int firstJ;
  int firstK;
  int step;
};

/// How the mesh was extracted whose normals are to be replaced.
struct Extraction {
  float level;
  /// 1 if values grow toward the outside, else -1.
  float outward;
  float step;
  /// The planes of its caps, in index space. NaN if it has none.
  float walls[2][3];
};

struct alignas(16) Vertex {
  float position[3];
  unsigned normal;
};

inline float worldAlong(const Inputs& inputs, int axis, double i, double j, double k) {
  const double* row = inputs.indexToWorld[axis];
  return static_cast<float>((row[3] + row[1] * j + row[0] * i) + row[2] * k);
}

// NOLINTBEGIN(misc-redundant-expression): a value differs from itself only if it is NaN
/// Unlike fminf, these keep a missing value missing.
inline float least(float a, float b) { return a < b || a != a ? a : b; }
inline float greatest(float a, float b) { return a > b || a != a ? a : b; }
// NOLINTEND(misc-redundant-expression)

inline unsigned bitsOf(float value) {
  const float withoutMinusZero = value + 0.0F;
  unsigned bits = 0;
  memcpy(&bits, &withoutMinusZero, sizeof bits);
  return bits;
}

constexpr unsigned kHashFactors[3] = {0x9E3779B1U, 0x85EBCA6BU, 0xC2B2AE35U};

/// Looks random, from -1 to 1, and is the same on every processor.
inline float hash(float a, float b) {
  const unsigned first = bitsOf(a);
  unsigned mixed = (first ^ first >> 15) * kHashFactors[0] + bitsOf(b) + kHashFactors[2];
  mixed = (mixed ^ mixed >> 16) * kHashFactors[1];
  mixed = (mixed ^ mixed >> 13) * kHashFactors[2];
  return static_cast<float>((mixed ^ mixed >> 16) >> 8) * 0x1p-23F - 1;
}

template <class T>
float storedAt(const Scan& scan, long long index) {
  return static_cast<float>(static_cast<const T*>(scan.samples)[index]);
}

/// In real units.
inline float voxel(const Scan& scan, int i, int j, int k) {
  const long long index = (static_cast<long long>(k) * scan.dims[1] + j) * scan.rowLength + i;
  const auto real = [&](float stored) { return stored * scan.slope + scan.intercept; };
  switch (scan.type) {
    case 0:
      return real(storedAt<unsigned char>(scan, index));
    case 1:
      return real(storedAt<signed char>(scan, index));
    case 2:
      return real(storedAt<unsigned short>(scan, index));
    case 3:
      return real(storedAt<short>(scan, index));
    case 4:
      return real(storedAt<unsigned>(scan, index));
    case 5:
      return real(storedAt<int>(scan, index));
    case 6:
      return real(storedAt<float>(scan, index));
    default:
      return real(storedAt<double>(scan, index));
  }
}

/// Trilinear, in index space. Beyond the walls it is as on them.
inline float sample(const Scan& scan, float i, float j, float k) {
  const float wanted[3] = {i, j, k};
  int low[3];
  float share[3];
  for (int axis = 0; axis < 3; ++axis) {
    const float place = fminf(fmaxf(wanted[axis], 0), static_cast<float>(scan.dims[axis] - 1));
    low[axis] = static_cast<int>(place);
    share[axis] = place - static_cast<float>(low[axis]);
  }
  float sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const int up[3] = {corner & 1, corner >> 1 & 1, corner >> 2};
    float weight = 1;
    for (int axis = 0; axis < 3; ++axis) weight *= up[axis] != 0 ? share[axis] : 1 - share[axis];
    if (weight > 0) sum += weight * voxel(scan, low[0] + up[0], low[1] + up[1], low[2] + up[2]);
  }
  return sum;
}

/// The other half of the octahedron that core/vertex.hpp packs normals on.
inline void fold(float& u, float& v) {
  const float foldedU = copysignf(1 - fabsf(v), u);
  v = copysignf(1 - fabsf(u), v);
  u = foldedU;
}

/// The packed normal of a vertex at which the formula has `value` and the world `gradient`. The
/// extractor's normal stays on a cap, and where the gradient does not explain the surface: at a
/// jump, at a pole, or where the grid is too coarse.
inline unsigned normalOf(const Vertex& vertex, float value, const float (&gradient)[3],
                         const Inputs& inputs, const Extraction& extraction) {
  float sampled[3] = {static_cast<float>(static_cast<short>(vertex.normal & 0xFFFF)) / 32767,
                      static_cast<float>(static_cast<short>(vertex.normal >> 16)) / 32767, 0};
  sampled[2] = 1 - fabsf(sampled[0]) - fabsf(sampled[1]);
  if (sampled[2] < 0) fold(sampled[0], sampled[1]);

  float normal[3];
  float size = 0;
  float agreement = 0;
  bool isOnCap = false;
  for (int axis = 0; axis < 3; ++axis) {
    normal[axis] = 0;
    for (int row = 0; row < 3; ++row) {
      normal[axis] += static_cast<float>(inputs.indexToWorld[row][axis]) * gradient[row];
    }
    normal[axis] *= extraction.outward;
    size += fabsf(normal[axis]);
    agreement += normal[axis] * sampled[axis];
    const float place = vertex.position[axis];
    isOnCap |= (place == extraction.walls[0][axis] && sampled[axis] == -1) ||
               (place == extraction.walls[1][axis] && sampled[axis] == 1);
  }
  const bool explains = size > 1e-30F && size < 1e30F && agreement > 0 &&
                        fabsf(value - extraction.level) <= size * extraction.step;
  if (isOnCap || !explains) return vertex.normal;

  float u = normal[0] / size;
  float v = normal[1] / size;
  if (normal[2] < 0) fold(u, v);
  const auto packed = [](float share) { return static_cast<unsigned>(share * 32767 + 32768.5F); };
  return (packed(u) | packed(v) << 16) ^ 0x80008000U;
}

}  // namespace isoscope::kernel
