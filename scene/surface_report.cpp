#include "scene/surface_report.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "core/text.hpp"

namespace isoscope {

void SurfaceReport::findShareOf(const std::optional<Box>& walls, const glm::dmat4& indexToWorld) {
  if (!walls || !measures.volume) return;
  const glm::dvec3 size = walls->high - walls->low;
  const double box =
      size.x * size.y * size.z * std::abs(glm::determinant(glm::dmat3{indexToWorld}));
  boxShare = measures.facesInward ? 1 - *measures.volume / box : *measures.volume / box;
}

SurfaceReport totalOf(std::span<const SurfaceReport> surfaces) {
  if (surfaces.size() == 1) return surfaces[0];
  SurfaceReport total;
  SurfaceMeasures& sum = total.measures;
  bool anyIsOpen = false;
  double volume = 0;
  for (const SurfaceReport& surface : surfaces) {
    const SurfaceMeasures& measures = surface.measures;
    const PieceCounts& pieces = surface.pieces;
    sum.counts = sum.counts + measures.counts;
    if (!measures.bounds) continue;
    sum.area += measures.area;
    sum.euler += measures.euler;
    volume += measures.volume.value_or(0);
    anyIsOpen |= !measures.closed;
    const Box before = sum.bounds.value_or(*measures.bounds);
    sum.bounds = {glm::min(before.low, measures.bounds->low),
                  glm::max(before.high, measures.bounds->high)};
    total.pieces = {total.pieces.shells + pieces.shells, total.pieces.pieces + pieces.pieces,
                    total.pieces.cavities + pieces.cavities};
  }
  sum.closed = sum.bounds && !anyIsOpen;
  if (sum.closed) sum.volume = volume;
  return total;
}

std::string withUnits(double value, const Grid& grid, int power) {
  // Six digits, and no exponent for the volume of a body in cubic millimetres.
  std::string text =
      value >= 1e5 && value < 1e12 ? formatCount(std::llround(value)) : fmt::format("{:g}", value);
  if (grid.units == Grid{}.units) return text;
  text += " " + printable(grid.units);
  if (power > 1) text += power == 2 ? "\u00b2" : "\u00b3";
  return text;
}

std::vector<std::pair<std::string, std::string>> linesOf(const SurfaceReport& report,
                                                         const Grid& grid) {
  const SurfaceMeasures& measures = report.measures;
  std::vector<std::pair<std::string, std::string>> lines{
      {"area", withUnits(measures.area, grid, 2)}};
  if (!measures.bounds) return lines;
  if (const auto volume = measures.volume) {
    const bool isBodily = grid.units == "mm" && *volume >= 100;
    lines.emplace_back("volume", withUnits(*volume, grid, 3) +
                                     (isBodily ? fmt::format(" ({:.5g} mL)", *volume / 1000) : "") +
                                     (measures.facesInward ? ", of cavities" : ""));
  }
  if (const auto share = report.boxShare) {
    lines.emplace_back("share", fmt::format("{:.4g}% of the box", 100 * *share));
    lines.emplace_back("porosity", fmt::format("{:.4g}%", 100 * (1 - *share)));
  }
  lines.emplace_back("closed", measures.closed ? "yes" : "no, so it has no volume");
  const std::uint64_t cavities = report.pieces.cavities;
  lines.emplace_back("pieces",
                     formatCount(report.pieces.pieces) +
                         (cavities == 0 ? ""
                                        : fmt::format(", with {} {}", formatCount(cavities),
                                                      cavities == 1 ? "cavity" : "cavities")));
  if (const auto genus = genusOf(measures, report.pieces))
    lines.emplace_back("genus", formatCount(*genus));
  const auto& [low, high] = *measures.bounds;
  for (int axis = 0; axis < 3; ++axis) {
    lines.emplace_back(std::string(1, "xyz"[axis]),
                       fmt::format("{:g} to {}", low[axis], withUnits(high[axis], grid, 1)));
  }
  return lines;
}

}  // namespace isoscope
