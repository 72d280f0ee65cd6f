#pragma once

#include <optional>
#include <string>

#include "scene/options.hpp"

namespace isoscope {

/// Wall-clock medians in milliseconds; docs/performance.md defines them.
struct BenchRow {
  std::string workload;
  MeshCounts counts;
  double cold = 0;
  double drag = 0;
  double floor = 0;
  std::optional<double> frame;
};

struct BenchResult {
  /// Bytes read plus written per second.
  double bandwidth = 0;
  std::vector<BenchRow> rows;
};

/// Times the standard workloads, or the settings' source if they have one.
BenchResult runBenchmark(const ChosenBackend& chosen, const Settings& settings, Progress& progress);

}  // namespace isoscope
