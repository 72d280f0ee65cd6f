#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "core/grid.hpp"

namespace isoscope::refining {

/// The six planes around a mesh, in index space. Without a box they are infinitely far.
class Walls {
 public:
  explicit Walls(const std::optional<Box>& box) : exist_(box.has_value()) {
    if (!box) return;
    low_ = box->low;
    high_ = box->high;
    for (int axis = 0; axis < 3; ++axis) {
      innerLow_[axis] = std::max(low_[axis] + kGap, std::nextafter(low_[axis], kFar));
      innerHigh_[axis] = std::min(high_[axis] - kGap, std::nextafter(high_[axis], -kFar));
    }
  }

  ISOSCOPE_HD bool exist() const { return exist_; }

  /// A bit for each wall that `point` lies in. Extraction puts caps and rims there exactly.
  ISOSCOPE_HD unsigned holding(glm::vec3 point) const {
    return holding(point, 0) | holding(point, 1) << 2 | holding(point, 2) << 4;
  }

  /// Whether `point` lies in one wall and beside another. VertexPlacer::cap leaves a hair's breadth
  /// of bevel between two caps.
  ISOSCOPE_HD bool meetAt(glm::vec3 point) const {
    return holding(point) != 0 && beside(point, 0) + beside(point, 1) + beside(point, 2) > 1;
  }

  /// Where a move ends. A point stays in its walls, and stops short of the others, where it would
  /// touch a cap.
  ISOSCOPE_HD glm::vec3 limit(glm::vec3 from, glm::vec3 to) const {
    if (!exist_) return to;
    return {limit(from, to, 0), limit(from, to, 1), limit(from, to, 2)};
  }

 private:
  static constexpr float kFar = std::numeric_limits<float>::infinity();
  // In samples.
  static constexpr float kGap = 1.0F / 1024;
  static constexpr float kWidestBevel = 1.0F / 16;

  ISOSCOPE_HD unsigned holding(glm::vec3 point, int axis) const {
    return (point[axis] == low_[axis] ? 1U : 0U) | (point[axis] == high_[axis] ? 2U : 0U);
  }

  ISOSCOPE_HD int beside(glm::vec3 point, int axis) const {
    const bool isBeside =
        point[axis] - low_[axis] <= kWidestBevel || high_[axis] - point[axis] <= kWidestBevel;
    return isBeside ? 1 : 0;
  }

  ISOSCOPE_HD float limit(glm::vec3 from, glm::vec3 to, int axis) const {
    if (holding(from, axis) != 0) return from[axis];
    const float least = from[axis] < innerLow_[axis] ? from[axis] : innerLow_[axis];
    const float most = from[axis] > innerHigh_[axis] ? from[axis] : innerHigh_[axis];
    const float atLeast = to[axis] < least ? least : to[axis];
    return atLeast > most ? most : atLeast;
  }

  bool exist_;
  glm::vec3 low_{-kFar};
  glm::vec3 high_{kFar};
  glm::vec3 innerLow_{-kFar};
  glm::vec3 innerHigh_{kFar};
};

}  // namespace isoscope::refining
