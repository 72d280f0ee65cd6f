#pragma once

#include "geometry/view.hpp"

namespace isoscope {

/// Chooses how much coarser to mesh while a level moves, so that a slow machine keeps up.
class DragPace {
 public:
  static constexpr double kBudgetMilliseconds = 33;

  /// What to multiply the view's step by. 1 is full resolution.
  int coarsening(const View& view) const;
  /// Learns from what it took to extract and draw at a coarsening.
  void observe(int coarsening, double milliseconds);

 private:
  int wanted_ = 1;
  bool wasSlow_ = false;
};

}  // namespace isoscope
