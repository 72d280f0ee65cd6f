#include "scene/drag_pace.hpp"

#include <algorithm>
#include <cmath>

namespace isoscope {
namespace {

// With fewer samples along its longest axis, a preview no longer shows the shape.
constexpr int kLeastLongest = 48;
constexpr int kLeastShortest = 4;

}  // namespace

int DragPace::coarsening(const View& view) const {
  const glm::ivec3 dims = view.dims();
  const int most = std::min(std::max({dims.x, dims.y, dims.z}) / kLeastLongest,
                            std::min({dims.x, dims.y, dims.z}) / kLeastShortest);
  return std::max(1, std::min(wanted_, most));
}

// The work goes with the number of triangles, and so with the inverse square of the step.
void DragPace::observe(int coarsening, double milliseconds) {
  const double load = milliseconds / kBudgetMilliseconds;
  const bool slow = load > 1;
  // One slow frame may only be a buffer growing.
  if (slow && (wasSlow_ || load > 4)) {
    wanted_ = static_cast<int>(std::ceil(coarsening * std::sqrt(load)));
  } else if (coarsening > 1 && load * std::pow(coarsening / (coarsening - 1.0), 2) < 0.8) {
    wanted_ = coarsening - 1;
  }
  wasSlow_ = slow;
}

}  // namespace isoscope
