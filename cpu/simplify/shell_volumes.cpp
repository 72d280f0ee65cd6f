#include "cpu/simplify/shell_volumes.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <limits>
#include <numeric>

namespace isoscope::simplifying {

HostArray<float> shellVolumesOf(const Surface& surface) {
  constexpr std::string_view kPurpose = "simplifying";
  const std::size_t count = surface.nodes.size();
  HostArray<std::uint32_t> parents{count, kPurpose};
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const Face& face : surface.faces) {
    for (int corner = 1; corner < 3 && face.corners[0] != kNone; ++corner) {
      const std::uint32_t one = rootOf(face.corners[0]);
      const std::uint32_t other = rootOf(face.corners[corner]);
      parents[std::max(one, other)] = std::min(one, other);
    }
  }

  std::vector<double> sixfold(count);
  for (const Face& face : surface.faces) {
    if (face.corners[0] == kNone) continue;
    const std::uint32_t root = rootOf(face.corners[0]);
    glm::dmat3 cone;
    for (int corner = 0; corner < 3; ++corner) {
      cone[corner] = surface.offset(surface.nodes[root].position,
                                    surface.nodes[face.corners[corner]].position);
      if (face.twins[corner] == kNone) sixfold[root] = std::numeric_limits<double>::infinity();
    }
    sixfold[root] += glm::determinant(cone);
  }
  HostArray<float> volumes{count, kPurpose};
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    volumes[vertex] = static_cast<float>(std::abs(sixfold[rootOf(vertex)]) / 6);
  }
  return volumes;
}

}  // namespace isoscope::simplifying
