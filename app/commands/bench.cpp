#include "app/commands/commands.hpp"
#include "app/commands/report.hpp"
#include "app/commands/terminal.hpp"
#include "scene/benchmark.hpp"

namespace isoscope {
namespace {

Json describe(const BenchResult& result, const Backend& backend) {
  Json rows = Json::array();
  for (const BenchRow& row : result.rows) {
    Json& json = rows.emplace_back(Json{{"workload", row.workload},
                                        {"backend", backend.name()},
                                        {"extractor", "bitplane"},
                                        {"vertices", row.counts.vertices},
                                        {"triangles", row.counts.triangles},
                                        {"cold_ms", row.cold},
                                        {"drag_ms", row.drag},
                                        {"floor_ms", row.floor}});
    if (row.frame) json["frame_ms"] = *row.frame;
  }
  return {{"device", backend.device()}, {"bandwidth_gb_s", result.bandwidth / 1e9}, {"rows", rows}};
}

std::string tableOf(const BenchResult& result, const Backend& backend) {
  std::string table =
      fmt::format("{}; copies at {:.0f} GB/s; medians in ms\n{:<22}{:>13}", backend.device(),
                  result.bandwidth / 1e9, "workload", "triangles");
  for (const char* column : {"floor", "cold", "drag", "frame"})
    table += fmt::format("{:>9}", column);
  for (const BenchRow& row : result.rows) {
    table += fmt::format("\n{:<22}{:>13}{:>9.2f}{:>9.2f}{:>9.2f}{:>9}", row.workload,
                         formatCount(row.counts.triangles), row.floor, row.cold, row.drag,
                         row.frame ? fmt::format("{:.2f}", *row.frame) : "-");
  }
  return table;
}

}  // namespace

void runBench(const Settings& settings) {
  Terminal terminal;
  const ChosenBackend chosen = chooseBackend(settings.backend);
  const BenchResult result = runBenchmark(chosen, settings, terminal.progress());
  terminal.finish(settings.json ? textOf(describe(result, *chosen.backend))
                                : tableOf(result, *chosen.backend));
}

}  // namespace isoscope
