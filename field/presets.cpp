#include "field/presets.hpp"

#include <stdexcept>

#include "core/text.hpp"
#include "field/field_file.hpp"
#include "field/preset_files.hpp"

namespace isoscope {
namespace {

std::string squeezed(std::string_view name) {
  std::string letters = toLower(trim(name));
  std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return letters;
}

}  // namespace

const std::vector<Preset>& allPresets() {
  static const std::vector<Preset> presets = [] {
    std::vector<Preset> all;
    for (const auto& [name, text] : embedded::kPresetFiles) {
      all.push_back({name, fieldFromText(text)});
    }
    return all;
  }();
  return presets;
}

const Field* findPreset(std::string_view name) {
  if (trim(name).starts_with('-')) return nullptr;
  const std::string wanted = squeezed(name);
  for (const Preset& preset : allPresets()) {
    if (squeezed(preset.name) == wanted || squeezed(preset.field.title) == wanted) {
      return &preset.field;
    }
  }
  return nullptr;
}

const Field& presetNamed(std::string_view name) {
  const Field* found = findPreset(name);
  if (found == nullptr) throw std::logic_error("there is no such preset");
  return *found;
}

}  // namespace isoscope
