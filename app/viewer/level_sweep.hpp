#pragma once

#include "geometry/statistics.hpp"

namespace isoscope {

/// Moves a level back and forth through the values that most samples have, slowing at both ends.
class LevelSweep {
 public:
  /// The level `seconds` after `level`. It picks up from wherever the level was put meanwhile.
  double advance(double level, const Histogram& histogram, double seconds);

 private:
  bool rising_ = true;
};

}  // namespace isoscope
