#pragma once

#include <cmath>

#include "field/functions.hpp"
#include "geometry/lattice.hpp"

// Functions that compute one sample of a new volume, for an executor's forEach.
namespace isoscope {

struct EvaluateField {
  FieldFunction function;
  glm::dvec3 origin;
  glm::dvec3 spacing;
  Samples<float> result;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    result[point] = valueOf(function, origin + glm::dvec3{point} * spacing);
  }
};

template <class T>
struct Resample {
  Samples<const T> source;
  glm::ivec3 lastSample;
  /// Source samples per result sample.
  glm::dvec3 pace;
  Samples<float> result;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const glm::dvec3 place = glm::dvec3{point} * pace;
    const glm::ivec3 low{place};
    const glm::vec3 share{place - glm::dvec3{low}};
    const auto alongX = [&](int y, int z) {
      return mix(at(low + glm::ivec3{0, y, z}), at(low + glm::ivec3{1, y, z}), share.x);
    };
    result[point] = mix(mix(alongX(0, 0), alongX(1, 0), share.y),
                        mix(alongX(0, 1), alongX(1, 1), share.y), share.z);
  }

 private:
  ISOSCOPE_HD static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }

  ISOSCOPE_HD float at(glm::ivec3 sample) const {
    return static_cast<float>(
        source[{clampIndex(sample.x, lastSample.x), clampIndex(sample.y, lastSample.y),
                clampIndex(sample.z, lastSample.z)}]);
  }
};

template <class T>
struct Quantise {
  Samples<const T> source;
  float slope;
  float intercept;
  Samples<std::uint8_t> result;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const float value = std::rint(static_cast<float>(source[point]) * slope + intercept);
    const float atLeastZero = value > 0 ? value : 0;
    result[point] = static_cast<std::uint8_t>(atLeastZero < 255 ? atLeastZero : 255);
  }
};

}  // namespace isoscope
