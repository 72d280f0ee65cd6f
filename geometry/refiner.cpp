#include "geometry/refiner.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/text.hpp"

namespace isoscope {
namespace {

void checkTolerance(const Tolerance& tolerance) {
  if (std::isnan(tolerance.distance) || tolerance.distance < 0) {
    throw UsageError(
        fmt::format("the subdivision tolerance is {}: give 0 or more", tolerance.distance));
  }
  if (!tolerance.viewpoint) return;
  const auto& [eye, pixelSize] = *tolerance.viewpoint;
  if (!std::isfinite(eye.x + eye.y + eye.z + pixelSize) || pixelSize <= 0) {
    throw UsageError("a tolerance in pixels needs a finite eye and a pixel size above 0");
  }
}

}  // namespace

void checkRefinement(MeshCounts counts, const Refinement& refinement) {
  if (refinement.smoothingRounds < 0 || refinement.subdivisionLevels < 0) {
    throw UsageError(
        fmt::format("{} rounds of smoothing and {} levels of subdivision: give 0 or more of each",
                    refinement.smoothingRounds, refinement.subdivisionLevels));
  }
  if (refinement.tolerance) checkTolerance(*refinement.tolerance);
  if (counts.triangles == 0) return;

  int mostLevels = 0;
  for (std::uint64_t room = kMaxVertices / counts.triangles; room >= 4; room /= 4) ++mostLevels;
  // The sides of the input are numbered as its children would be, even without subdivision.
  if (mostLevels == 0) {
    throw LimitError(fmt::format(
        "{} triangles are beyond the {} that can be refined: crop, or take a coarser step",
        formatCount(counts.triangles), formatCount(kMaxVertices / 4)));
  }
  if (refinement.subdivisionLevels > mostLevels) {
    throw LimitError(fmt::format(
        "{} levels of subdivision would take {} triangles beyond 32-bit indices: take at most {}",
        refinement.subdivisionLevels, formatCount(counts.triangles), mostLevels));
  }
}

}  // namespace isoscope
