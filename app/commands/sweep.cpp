#include "scene/sweep.hpp"

#include <algorithm>

#include "app/commands/commands.hpp"
#include "app/commands/report.hpp"
#include "app/commands/terminal.hpp"
#include "core/error.hpp"
#include "io/output_file.hpp"
#include "scene/levels.hpp"

namespace isoscope {

void runSweep(const Settings& settings) {
  if (!settings.scene.surfaces.empty()) {
    throw UsageError("sweep takes its levels from --range and --levels, not from --iso or --label");
  }
  std::optional<io::OutputFile> file;
  if (!settings.output.empty()) {
    if (toLower(settings.output.extension().string()) != ".csv") {
      throw UsageError(printable(settings.output.string()) +
                       ": sweep writes CSV; end the name with .csv");
    }
    file.emplace(settings.output);
  }
  Terminal terminal;
  Progress& progress = terminal.progress();
  const auto backend = chooseBackendFor(settings.scene.source, settings.backend).backend;
  const auto dataset = loadDataset(*backend, settings.scene.source, progress);
  Scene scene = settings.scene;
  settleSurfaces(scene, *dataset);

  const auto rows = sweep(*backend, dataset, scene, settings.sweep, progress);

  const auto open = std::ranges::count_if(rows, [](const SweepRow& row) {
    return row.report.counts().triangles > 0 && !row.report.measures.closed;
  });
  if (open > 0) {
    progress.warn(fmt::format("the surface is open, and so has no volume, at {} of the levels{}",
                              open, scene.isCapped() ? "" : "; --cap closes it at the walls"));
  }
  std::string csv = csvOf(rows);
  if (file) {
    file->write(csv);
    file->commit();
  }
  if (settings.json) {
    Json json{{"units", dataset->grid().units},

              {"backend", backend->name()}};
    for (const SweepRow& row : rows) {
      Json& entry = json["rows"].emplace_back(jsonOf(row.report));
      entry["iso"] = row.level.value;
      entry["inside"] = nameOf(row.level.inside);
    }
    terminal.finish(textOf(json));
  } else if (file) {
    Lines lines;
    lines.add("levels", fmt::format("{}, from {:g} to {:g}", rows.size(), rows.front().level.value,
                                    rows.back().level.value));
    lines.add("written", settings.output.string());
    terminal.finish(lines.text());
  } else {
    csv.pop_back();
    terminal.finish(csv);
  }
}

}  // namespace isoscope
