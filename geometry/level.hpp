#pragma once

#include "core/volume.hpp"

namespace isoscope {

/// Which side of the level is solid.
enum class Inside { Above, Below };

struct Level {
  /// In real units, and finite. A sample is high when it is at or above this.
  double value = 0;
  Inside inside = Inside::Above;

  bool operator==(const Level&) const = default;
};

/// A level as kernels use it: in the units of the stored samples.
struct StoredLevel {
  /// A sample is high exactly when (sample >= threshold) != inverted. The sample type can hold it.
  double threshold = 0;
  bool inverted = false;
  /// What to interpolate to.
  double value = 0;
  bool insideIsHigh = true;
  /// Whether stored values grow toward the inside.
  bool risesInward = true;
};

StoredLevel toStored(Level level, SampleType type, ValueScale scale);

}  // namespace isoscope
