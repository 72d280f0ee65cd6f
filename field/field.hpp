#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/volume.hpp"
#include "field/formula.hpp"

namespace isoscope {

/// A value, and the ends of its slider.
struct Parameter {
  double value = 1;
  double low = -2;
  double high = 2;

  bool operator==(const Parameter&) const = default;
  /// Widens the slider if it has to.
  void set(double newValue);
};

/// What can change from one frame to the next without compiling or allocating.
struct FieldValues {
  /// By the formula's spelling. One that is left out has Parameter's defaults.
  std::map<std::string, Parameter> parameters;
  double time = 0;
  /// The wall's thickness in world units, or 0 for a solid.
  double sheet = 0;

  bool operator==(const FieldValues&) const = default;
  double valueOf(const std::string& parameter) const;
};

/// A formula and where to sample it: all that a formula file holds.
struct Field {
  Formula formula;
  /// Samples per axis, both ends included; at least 2. A formula that reads a volume has its grid.
  glm::ivec3 resolution{128};
  Box bounds{glm::dvec3{-1}, glm::dvec3{1}};
  FieldValues values;
  /// Printable. Empty for one that was typed.
  std::string title;

  /// How it is first shown, where it says.
  std::optional<double> level;
  std::optional<bool> isSolidAbove;
  /// The levels above this show only scraps, so the level's slider stops here.
  std::optional<double> highestLevel;

  bool operator==(const Field&) const = default;
  /// The float32 volume that its samples make. `scan` is that of `v`.
  VolumeInfo info(const VolumeInfo* scan = nullptr) const;
  /// The formula's spelling of a parameter's name. Throws UsageError if it has no such parameter.
  std::string parameterNamed(std::string_view name) const;
};

}  // namespace isoscope
