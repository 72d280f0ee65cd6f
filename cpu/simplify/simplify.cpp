#include "cpu/simplify/simplify.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/error.hpp"
#include "cpu/simplify/rounds.hpp"
#include "cpu/simplify/to_mesh.hpp"

namespace isoscope {

Mesh simplify(const Mesh& mesh, const glm::dmat4& indexToWorld, double ratio,
              const std::optional<Box>& walls, Progress& progress) {
  constexpr std::size_t kLimit = std::size_t{1} << 30;  // half-edges have 32 bits
  if (std::isnan(ratio) || ratio <= 0 || ratio > 1) {
    throw UsageError(
        fmt::format("cannot keep {} of the triangles: give a ratio above 0 and at most 1", ratio));
  }
  if (mesh.triangles.size() >= kLimit || mesh.vertices.size() >= kLimit) {
    throw LimitError(fmt::format(
        "cannot simplify {} triangles on {} vertices: crop or step to fewer than {} of each",
        mesh.triangles.size(), mesh.vertices.size(), kLimit));
  }
  progress.begin("Simplifying");
  if (mesh.triangles.empty()) return {};

  simplifying::Surface surface{mesh, indexToWorld, walls, progress};
  const double target = ratio * static_cast<double>(mesh.triangles.size());
  simplifying::collapseDownTo(surface, static_cast<std::int64_t>(target), progress);
  return simplifying::toMesh(surface, progress);
}

}  // namespace isoscope
