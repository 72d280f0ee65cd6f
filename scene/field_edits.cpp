#include "scene/field_edits.hpp"

#include <algorithm>

namespace isoscope {
namespace {

// Typing changes one stretch of a text, so what it leaves is a start and an end.
bool keepsMostOf(std::string_view before, std::string_view after) {
  if (after.find(before) != std::string_view::npos) return true;
  const auto start = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto end =
      std::ranges::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).in1 -
      before.rbegin();
  return 2 * std::min(start + end, std::ssize(after)) >= std::ssize(before);
}

}  // namespace

bool sharesProgramAndGrid(const Source& source, const Source& other) {
  const auto* one = std::get_if<FieldSource>(&source);
  const auto* two = std::get_if<FieldSource>(&other);
  if (one == nullptr || two == nullptr || one->field.formula != two->field.formula ||
      (one->field.values.sheet > 0) != (two->field.values.sheet > 0)) {
    return false;
  }
  if (one->field.formula.readsVolume()) return one->volume == two->volume;
  return one->field.resolution == two->field.resolution && one->field.bounds == two->field.bounds;
}

bool replaceFormula(Scene& scene, const Formula& formula) {
  Field& field = *fieldOf(scene.source);
  const bool isAnother = !keepsMostOf(field.formula->text, formula->text);
  const bool changesMeaning = isAnother || formula->isRelation != field.formula->isRelation ||
                              formula.readsVolume() != field.formula.readsVolume();
  field.formula = formula;
  if (isAnother) field.title.clear();
  if (changesMeaning) {
    field.level = field.highestLevel = std::nullopt;
    field.isSolidAbove.reset();
    scene.inside.reset();
    for (Surface& surface : scene.surfaces) surface.inside.reset();
  }
  return changesMeaning;
}

}  // namespace isoscope
