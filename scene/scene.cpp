#include "scene/scene.hpp"

#include <array>
#include <utility>

namespace isoscope {

const Field* fieldOf(const Source& source) {
  const auto* found = std::get_if<FieldSource>(&source);
  return found != nullptr ? &found->field : nullptr;
}

Field* fieldOf(Source& source) { return const_cast<Field*>(fieldOf(std::as_const(source))); }

const VolumeFile* fileOf(const Source& source) {
  const auto* found = std::get_if<FieldSource>(&source);
  if (found == nullptr) return &std::get<VolumeFile>(source);
  return found->field.formula.readsVolume() ? &found->volume : nullptr;
}

VolumeFile* fileOf(Source& source) {
  return const_cast<VolumeFile*>(fileOf(std::as_const(source)));
}

void Scene::addSurface(double level) {
  constexpr std::array<glm::vec3, 4> kFurtherColours{
      {{0.86F, 0.38F, 0.32F}, {0.42F, 0.72F, 0.50F}, {0.62F, 0.50F, 0.82F}, {0.93F, 0.72F, 0.28F}}};
  Surface surface{level};
  if (!surfaces.empty()) {
    surface.colours.outside = kFurtherColours.at((surfaces.size() - 1) % kFurtherColours.size());
  }
  surfaces.push_back(surface);
}

}  // namespace isoscope
