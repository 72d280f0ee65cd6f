#pragma once

#include <optional>

#include "scene/backend_choice.hpp"
#include "scene/plan.hpp"

// Times one scene. All are wall-clock medians in milliseconds; docs/performance.md defines them.
// A result that differs where it must not is an Error.
namespace isoscope {

struct ExtractionTimes {
  MeshCounts counts;
  double cold = 0;
  double drag = 0;
  /// Of a drag, with a wait after each.
  StageTimes stages;
};

struct FrameTimes {
  double frame = 0;
  Rasteriser rasteriser = Rasteriser::Hardware;
  /// The same frame with every triangle drawn, if that one culls.
  std::optional<double> unculled;
  /// The share of the triangles that culling leaves.
  double shareDrawn = 1;
  /// With a wait after each.
  StageTimes stages;
};

/// Leaves the dataset surveyed, as it has to find it.
ExtractionTimes timeExtraction(const Backend& backend, const Dataset& dataset, const Plan& plan,
                               Progress& progress);

/// Needs a GL context. `counts` are those of the plan's meshes.
FrameTimes timeFrames(const ChosenBackend& chosen, const std::shared_ptr<const Dataset>& dataset,
                      const Scene& scene, MeshCounts counts);

}  // namespace isoscope
