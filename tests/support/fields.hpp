#pragma once

#include "field/presets.hpp"

namespace isoscope::test {

inline Field presetAt(std::string_view name, glm::ivec3 resolution) {
  Field field = presetNamed(name);
  field.resolution = resolution;
  return field;
}

}  // namespace isoscope::test
