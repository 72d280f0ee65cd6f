#pragma once

#include <cmath>

#include "geometry/lattice.hpp"

namespace isoscope {

/// Computes one sample of the new volume, for an executor's forEach.
template <class T>
struct Resample {
  Samples<const T> source;
  glm::ivec3 lastSample;
  /// Source samples per result sample.
  glm::dvec3 pace;
  float slope;
  float intercept;
  /// Of float32, uint8 or int16.
  SampleArray result;

  ISOSCOPE_HD void operator()(glm::ivec3 point) const {
    const glm::dvec3 place = glm::dvec3{point} * pace;
    const glm::ivec3 low{place};
    const glm::vec3 share{place - glm::dvec3{low}};
    const auto alongX = [&](int y, int z) {
      return mix(at(low + glm::ivec3{0, y, z}), at(low + glm::ivec3{1, y, z}), share.x);
    };
    const float value = mix(mix(alongX(0, 0), alongX(1, 0), share.y),
                            mix(alongX(0, 1), alongX(1, 1), share.y), share.z) *
                            slope +
                        intercept;
    if (result.type == SampleType::Float32) {
      result.as<float>()[point] = value;
    } else if (result.type == SampleType::UInt8) {
      result.as<std::uint8_t>()[point] = static_cast<std::uint8_t>(rounded(value, 0, 255));
    } else {
      result.as<std::int16_t>()[point] = static_cast<std::int16_t>(rounded(value, -32768, 32767));
    }
  }

 private:
  ISOSCOPE_HD static float rounded(float value, float least, float most) {
    const float atLeast = value > least ? value : least;
    return std::rint(atLeast < most ? atLeast : most);
  }

  ISOSCOPE_HD static float mix(float from, float to, float share) {
    return from + (to - from) * share;
  }

  ISOSCOPE_HD float at(glm::ivec3 sample) const {
    return static_cast<float>(
        source[{clampIndex(sample.x, lastSample.x), clampIndex(sample.y, lastSample.y),
                clampIndex(sample.z, lastSample.z)}]);
  }
};

}  // namespace isoscope
