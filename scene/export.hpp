#pragma once

#include "scene/plan.hpp"
#include "scene/surface_report.hpp"

namespace isoscope {

/// Makes the plan's surfaces at full resolution, simplifies them if the scene says so, and measures
/// them. Unless `output` is empty it writes them there, with the scene's colours. An empty surface
/// gets a warning. Throws NeedsCoarserStep, or as writeMesh does.
std::vector<SurfaceReport> exportSurfaces(const Backend& backend,
                                          const std::shared_ptr<const Dataset>& dataset,
                                          const Scene& scene, Plan plan,
                                          const std::filesystem::path& output, Progress& progress);

/// "label 3" or "level 300".
std::string nameOfSurface(const Plan& plan, std::size_t surface);

}  // namespace isoscope
