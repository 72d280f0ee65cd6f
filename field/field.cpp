#include "field/field.hpp"

#include <algorithm>

namespace isoscope {

const FieldPreset& presetOf(FieldFunction function) {
  return *std::ranges::find(kFieldPresets, function, &FieldPreset::function);
}

VolumeInfo Field::info() const {
  const glm::dvec3 spacing = (bounds.high - bounds.low) / glm::dvec3{resolution - 1};
  return {.grid = {resolution, axisAlignedTransform(spacing, bounds.low)},
          .type = SampleType::Float32,
          .format = "field"};
}

}  // namespace isoscope
