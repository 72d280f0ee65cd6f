#include "scene/plan.hpp"

#include <fmt/core.h>

#include <glm/vector_relational.hpp>

#include "core/error.hpp"
#include "field/fullerene.hpp"
#include "geometry/first_level.hpp"

namespace isoscope {

namespace {

Inside usualInsideOf(const Dataset& dataset, double level) {
  const Field* field = fieldOf(dataset.source);
  if (field == nullptr) return usualInside(level, dataset.statistics);
  return field->isSolidAbove.value_or(field->formula.readsVolume()) ? Inside::Above : Inside::Below;
}

}  // namespace

bool Plan::hasSamplesOf(const Dataset& dataset) const {
  const Field* field = fieldOf(dataset.source);
  return field == nullptr || (values == field->values && values.sheet == 0);
}

Plan Plan::onlyFor(std::size_t surface) const {
  Plan plan = *this;
  plan.levels = {levels.at(surface)};
  return plan;
}

double defaultLevelOf(const Dataset& dataset) {
  const Statistics& statistics = dataset.statistics;
  if (const Field* field = fieldOf(dataset.source)) {
    if (field->level) return *field->level;
    // A scan that is only masked or cut, so that it keeps its values, has no more use for 0.
    const bool keepsScanValues = dataset.scan && (statistics.max == dataset.scan->statistics.max ||
                                                  statistics.min == dataset.scan->statistics.min);
    const bool crossesZero = statistics.min < 0 && statistics.max >= 0;
    if (field->formula->isRelation || (crossesZero && !keepsScanValues)) return 0;
    if (keepsScanValues) return defaultLevelOf(*dataset.scan);
  } else if (std::get<VolumeFile>(dataset.source).path.empty()) {
    return kFullereneLevel;
  }
  return firstLevel(statistics);
}

void chooseFirstSurface(Scene& scene, const Dataset& dataset) {
  if (scene.surfaces.empty()) scene.addSurface(defaultLevelOf(dataset));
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
    const Inside usual = usualInsideOf(dataset, surface.level);
    plan.levels.push_back({surface.level, surface.inside.value_or(scene.inside.value_or(usual))});
  }
  if (const Field* field = fieldOf(scene.source); field != nullptr && dataset.program) {
    plan.values = field->values;
    // A formula that is being replaced keeps its values until then.
    const Field& loaded = *fieldOf(dataset.source);
    if (loaded.formula != field->formula) plan.values.parameters = loaded.values.parameters;
  }
  if (!dataset.sheetProgram) plan.values.sheet = 0;  // until it has been compiled
  return plan;
}

std::string whyEmpty(const Dataset& dataset, const Plan& plan, std::size_t surface) {
  const View& view = plan.view;
  const Level level = plan.levels.at(surface);
  const Statistics& statistics = dataset.statistics;
  if (!view.hasCells()) {
    return fmt::format("no surface: it takes two samples along each axis, and there are {}",
                       formatDims(view.dims()));
  }
  if (!plan.hasSamplesOf(dataset)) {
    return fmt::format("no surface at level {:g}{}", level.value,
                       plan.values.sheet > 0 ? ", or none whose sheet the grid can hold" : "");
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
