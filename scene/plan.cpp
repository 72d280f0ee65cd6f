#include "scene/plan.hpp"

#include <fmt/core.h>

#include <glm/vector_relational.hpp>

#include "core/error.hpp"
#include "scene/levels.hpp"
#include "scene/relief/relief_scene.hpp"

namespace isoscope {

namespace {

Painting paintingOf(ColourBy by, const std::shared_ptr<const Dataset>& colourVolume) {
  if (by != ColourBy::Volume) return {by};
  return colourVolume ? Painting{ColourBy::Volume, colourVolume} : Painting{};
}

Finishing finishingOf(const Scene& scene, int pictureHeight, const Painting& painting) {
  Finishing finish{scene.pieces,
                   {scene.smooth, scene.subdivide},
                   scene.coloursPieces && !painting.paints(),
                   scene.measures,
                   painting};
  if (!scene.tolerance || scene.subdivide == 0) return finish;
  Tolerance tolerance{*scene.tolerance};
  if (const auto& camera = scene.camera; camera && scene.toleranceIsInPixels) {
    tolerance.viewpoint = {camera->eye(), Camera::kViewHeight / pictureHeight};
  } else if (scene.toleranceIsInPixels) {
    finish.refinement.subdivisionLevels = 0;
  }
  finish.refinement.tolerance = tolerance;
  return finish;
}

Plan planOfMesh(const Scene& scene, const Dataset& dataset, const Finishing& finish) {
  if (scene.crop || scene.step != 1 || scene.cap || scene.blur != 0 || scene.inside ||
      scene.surfaces.size() != 1 || scene.surfaces[0].level != 0 || scene.surfaces[0].isLabel) {
    throw InputError(nameOf(dataset) +
                     ": it is a mesh, and --iso, --label, --inside, --crop, --step, --cap and "
                     "--blur are for volumes");
  }
  return {.levels = {Level{}}, .finish = finish, .relief = reliefPlanOf(scene, dataset, {}, 1)};
}

}  // namespace

bool Plan::hasSamplesOf(const Dataset& dataset) const {
  const Field* field = fieldOf(dataset.source);
  return blur == 0 && (field == nullptr || (values == field->values && values.sheet == 0));
}

Plan Plan::onlyFor(std::size_t surface) const {
  Plan plan = *this;
  plan.levels = {levels.at(surface)};
  plan.labels = {labelOf(surface)};
  return plan;
}

Plan planOf(const Scene& scene, const Dataset& dataset, int pictureHeight,
            const std::shared_ptr<const Dataset>& colourVolume) {
  const Finishing finish =
      finishingOf(scene, pictureHeight, paintingOf(colourByOf(scene, dataset), colourVolume));
  if (dataset.mesh) return planOfMesh(scene, dataset, finish);
  const glm::ivec3 dims = dataset.grid().dims;
  const Crop crop = scene.crop.value_or(Crop{.end = dims});
  if (glm::any(glm::greaterThan(crop.end, dims))) {
    throw InputError(fmt::format("{}: --crop reaches to {}, but there are only {} samples",
                                 nameOf(dataset), formatDims(crop.end), formatDims(dims)));
  }
  Plan plan;
  plan.view = {crop.begin, crop.end, scene.step, scene.isCapped()};
  if (const auto relief = reliefPlanOf(scene, dataset, plan.view, pictureHeight)) {
    return {.view = relief->slice.view.value_or(plan.view),
            .levels = {Level{}},
            .finish = finish,
            .relief = relief};
  }
  plan.extractor = scene.extractor;
  plan.blur = scene.blur;
  plan.finish = finish;
  plan.finish.refinement.walls = Box{crop.begin, crop.begin + (plan.view.dims() - 1) * scene.step};
  for (const Surface& surface : scene.surfaces) {
    plan.labels.emplace_back(surface.isLabel ? std::optional{std::llround(surface.level)}
                                             : std::nullopt);
    const Inside usual = surface.isLabel ? Inside::Above : usualInsideOf(dataset, surface.level);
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

std::string whyEmpty(const Dataset& dataset, const Plan& plan, std::size_t surface,
                     const SurfaceReport& report) {
  const View& view = plan.view;
  const Level level = plan.levels.at(surface);
  const Statistics& statistics = dataset.statistics;
  if (report.isAllDropped) return "no surface: no piece is large enough, or all were cavities";
  if (dataset.mesh) return "no surface: the file has no triangles";
  if (plan.relief) return whyNoRelief(*plan.relief);
  if (!view.hasCells()) {
    return fmt::format("no surface: it takes two samples along each axis, and there are {}{}",
                       formatDims(view.dims()),
                       flatAxisOf(dataset) ? "; without a level, it is a relief" : "");
  }
  if (const auto label = plan.labelOf(surface)) {
    return fmt::format("no surface for label {}: {}", *label,
                       plan.blur > 0
                           ? "no sample that is meshed has it, or too few to outlast the blur"
                           : "the samples that are meshed all have it, or none has");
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
