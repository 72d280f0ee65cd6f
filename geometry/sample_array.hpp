#pragma once

#include <cstdint>

#include "core/grid.hpp"
#include "core/sample_type.hpp"

namespace isoscope {

/// Typed, strided samples in a backend's memory. It owns nothing.
template <class T>
struct Samples {
  T* first = nullptr;
  glm::vec<3, std::int64_t> stride{0};  ///< In samples.

  ISOSCOPE_HD T& operator[](glm::ivec3 at) const {
    return first[at.x * stride.x + at.y * stride.y + at.z * stride.z];
  }
};

/// The samples of a resident volume, of any type. Rows may be longer than dims.x.
struct SampleArray {
  void* data = nullptr;
  SampleType type = SampleType::UInt8;
  glm::ivec3 dims{0};
  std::int64_t rowLength = 0;

  template <class T>
  ISOSCOPE_HD Samples<T> as() const {
    return {static_cast<T*>(data), {1, rowLength, rowLength * dims.y}};
  }
};

template <class T>
ISOSCOPE_HD bool isMissing(T sample) {
  return sample != sample;  // NOLINT(misc-redundant-expression): NaN, and free for integers
}

}  // namespace isoscope
