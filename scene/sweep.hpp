#pragma once

#include "scene/plan.hpp"
#include "scene/surface_report.hpp"

namespace isoscope {

struct SweepRow {
  Level level;
  SurfaceReport report;
};

/// Evenly spaced levels.
struct SweepLevels {
  static constexpr int kMost = 10000;

  int count = 64;
  /// The first and the last. None: the middles of `count` equal parts of the histogram.
  std::optional<std::pair<double, double>> ends;
};

/// Measures the surface that the scene's first would be at each level. Throws
/// InputError for a mesh or a label, which have no level, and NeedsCoarserStep.
std::vector<SweepRow> sweep(const Backend& backend, const std::shared_ptr<const Dataset>& dataset,
                            Scene scene, const SweepLevels& levels, Progress& progress,
                            int pictureHeight = 1);

/// With a header. The cells of what an open surface lacks are empty.
std::string csvOf(std::span<const SweepRow> rows);

}  // namespace isoscope
