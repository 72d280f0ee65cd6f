#include <glm/common.hpp>

#include "app/commands/commands.hpp"
#include "app/commands/report.hpp"
#include "app/commands/terminal.hpp"
#include "io/write_mesh.hpp"
#include "scene/coarser_step.hpp"
#include "scene/plan.hpp"

namespace isoscope {
namespace {

MeshMeasures totalOf(const std::vector<MeshMeasures>& surfaces) {
  MeshMeasures total;
  for (const auto& [counts, area, bounds] : surfaces) {
    total.counts = total.counts + counts;
    total.area += area;
    if (!bounds) continue;
    const Box before = total.bounds.value_or(*bounds);
    total.bounds = {glm::min(before.low, bounds->low), glm::max(before.high, bounds->high)};
  }
  return total;
}

Json describe(const MeshMeasures& measures, Level level) {
  const auto& bounds = measures.bounds;
  return {{"vertices", measures.counts.vertices},
          {"triangles", measures.counts.triangles},
          {"area", measures.area},
          {"bounds", bounds ? Json::array({jsonOf(bounds->low), jsonOf(bounds->high)}) : Json()},
          {"iso", level.value},
          {"inside", level.inside == Inside::Above ? "above" : "below"}};
}

Lines linesOf(const MeshMeasures& total, const Plan& plan, const Grid& grid) {
  Lines lines;
  for (const Level level : plan.levels) {
    lines.add("level", fmt::format("{:g}, solid {}", level.value,
                                   level.inside == Inside::Above ? "above" : "below"));
  }
  lines.add("vertices", formatCount(total.counts.vertices));
  lines.add("triangles", formatCount(total.counts.triangles));
  const bool hasUnits = grid.units != Grid{}.units;
  lines.add("area", fmt::format("{:g}{}", total.area, hasUnits ? " " + grid.units + "\u00b2" : ""));
  if (total.bounds) {
    lines.add("bounds",
              fmt::format("({}) to ({})", textOf(total.bounds->low), textOf(total.bounds->high)));
  }
  return lines;
}

}  // namespace

void runMesh(const Settings& settings) {
  const bool writes = !settings.output.empty();
  if (writes) checkMeshFormat(settings.output);
  Terminal terminal;
  Progress& progress = terminal.progress();
  const auto backend = chooseBackendFor(settings.scene.source, settings.backend).backend;
  const auto dataset = loadDataset(*backend, settings.scene.source, progress);
  Scene scene = settings.scene;
  chooseFirstSurface(scene, *dataset);
  const Plan plan = planOf(scene, *dataset);

  progress.begin("Extracting");
  const auto extractor = backend->makeExtractor(plan.extractor, Welding::Needed);
  const auto resident = backend->makeMesh();
  std::vector<MeshMeasures> measures;
  std::vector<Mesh> meshes;
  offeringCoarserStep(*backend, plan.view, [&] {
    for (const Level level : plan.levels) {
      const MeshCounts counts =
          extractor->extract(*dataset->volume, plan.view, level, *resident, progress);
      if (counts.triangles == 0) progress.warn(whyEmpty(*dataset, plan.view, level));
      measures.push_back(resident->measure(dataset->grid().indexToWorld));
      if (writes) resident->moveTo(meshes.emplace_back());
    }
  });
  if (writes) writeMesh(settings.output, unnamedSurfaces(meshes), dataset->grid(), progress);

  if (settings.json) {
    Json json = describe(totalOf(measures), plan.levels[0]);
    json["units"] = dataset->grid().units;
    json["backend"] = backend->name();
    json["extractor"] = nameOf(plan.extractor);
    for (std::size_t surface = 0; surface < measures.size(); ++surface) {
      json["surfaces"].push_back(describe(measures[surface], plan.levels[surface]));
    }
    terminal.finish(textOf(json));
  } else {
    Lines lines = linesOf(totalOf(measures), plan, dataset->grid());
    lines.add("backend", backend->name());
    if (writes) lines.add("written", settings.output.string());
    terminal.finish(lines.text());
  }
}

}  // namespace isoscope
