#pragma once

#include <string_view>
#include <vector>

#include "field/field.hpp"

namespace isoscope {

/// A formula file of assets/formulas, built into the program.
struct Preset {
  /// The file's, such as "schwarz-p".
  std::string_view name;
  Field field;
};

const std::vector<Preset>& allPresets();
/// In any letter case, and with or without anything between its words. Null if there is none.
const Field* findPreset(std::string_view name);
/// Of one that exists.
const Field& presetNamed(std::string_view name);

}  // namespace isoscope
