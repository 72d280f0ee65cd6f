#pragma once

#include "geometry/sample_array.hpp"
#include "geometry/view.hpp"

namespace isoscope {

ISOSCOPE_HD int clampIndex(int index, int last) {
  const int atLeastZero = index < 0 ? 0 : index;
  return atLeastZero < last ? atLeastZero : last;
}

/// The points that an extractor marches over: a view's samples, and its padding if it has any.
struct Lattice {
  Lattice(const View& view, glm::ivec3 volumeDims);

  glm::ivec3 dims;
  /// 1 with padding, else 0. Point p is the view's sample p - pad.
  int pad;
  /// The view's last sample; its first is 0.
  glm::ivec3 lastSample;
  /// The samples that normals may read, ends included: the view's and their halo.
  glm::ivec3 firstReadable;
  glm::ivec3 lastReadable;
  /// The view's sample s is the volume's begin + s * step, and lies at origin + s * step.
  glm::ivec3 begin;
  glm::ivec3 origin;
  int step;
  /// How far a vertex stays from the ends of its edge, as a share of it.
  float margin;

  /// The view's sample at a point, or the nearest one for padding and points beyond the lattice.
  ISOSCOPE_HD glm::ivec3 sampleNear(glm::ivec3 point) const {
    return {clampIndex(point.x - pad, lastSample.x), clampIndex(point.y - pad, lastSample.y),
            clampIndex(point.z - pad, lastSample.z)};
  }

  /// `array` indexed by the view's samples.
  template <class T>
  Samples<const T> samplesOf(const SampleArray& array) const {
    const auto whole = array.as<const T>();
    return {&whole[begin], whole.stride * std::int64_t{step}};
  }
};

}  // namespace isoscope
