#include "scene/plan.hpp"

#include <fmt/core.h>

#include <glm/vector_relational.hpp>

#include "core/error.hpp"
#include "field/fullerene.hpp"
#include "geometry/first_level.hpp"

namespace isoscope {

void chooseFirstSurface(Scene& scene, const Dataset& dataset) {
  if (!scene.surfaces.empty()) return;
  if (const auto* field = std::get_if<Field>(&dataset.source)) {
    scene.addSurface(presetOf(field->function).level);
  } else if (std::get<VolumeFile>(dataset.source).path.empty()) {
    scene.addSurface(kFullereneLevel);
  } else {
    scene.addSurface(firstLevel(dataset.statistics));
  }
}

Plan planOf(const Scene& scene, const Dataset& dataset) {
  const glm::ivec3 dims = dataset.grid().dims;
  const Crop crop = scene.crop.value_or(Crop{.end = dims});
  if (glm::any(glm::greaterThan(crop.end, dims))) {
    throw InputError(fmt::format("{}: --crop reaches to {}, but there are only {} samples",
                                 nameOf(dataset), formatDims(crop.end), formatDims(dims)));
  }
  Plan plan{.view = {crop.begin, crop.end, scene.step, scene.cap}, .extractor = scene.extractor};
  for (const Surface& surface : scene.surfaces) {
    const Inside usual = std::holds_alternative<Field>(dataset.source)
                             ? Inside::Below
                             : usualInside(surface.level, dataset.statistics);
    plan.levels.push_back({surface.level, surface.inside.value_or(scene.inside.value_or(usual))});
  }
  return plan;
}

std::string whyEmpty(const Dataset& dataset, const View& view, Level level) {
  const Statistics& statistics = dataset.statistics;
  if (!view.hasCells()) {
    return fmt::format("no surface: it takes two samples along each axis, and there are {}",
                       formatDims(view.dims()));
  }
  if (statistics.finite == 0) return "no surface: no sample has a finite value";
  if (level.value > statistics.min && level.value <= statistics.max) {
    const bool partial = view.dims() != dataset.grid().dims;
    return fmt::format("no surface at level {:g}: the data runs from {:g} to {:g}, but {}",
                       level.value, statistics.min, statistics.max,
                       partial ? "does not cross the level within --crop and --step"
                               : "crosses the level only beside missing samples");
  }
  if (statistics.min == statistics.max) {
    return fmt::format("no surface at level {:g}: every {}sample is {:g}", level.value,
                       statistics.nonFinite > 0 ? "finite " : "", statistics.min);
  }
  return fmt::format("no surface at level {:g}: the data runs from {:g} to {:g}", level.value,
                     statistics.min, statistics.max);
}

}  // namespace isoscope
