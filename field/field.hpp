#pragma once

#include <array>
#include <string_view>

#include "core/volume.hpp"

namespace isoscope {

enum class FieldFunction { Tangle, Gyroid };

struct FieldPreset {
  FieldFunction function;
  std::string_view name;
  std::string_view formula;  ///< For people to read.
  double level;
  /// Above this, the surface is only scraps in the corners.
  double highestUseful;
};

inline constexpr std::array kFieldPresets{
    FieldPreset{FieldFunction::Tangle, "tangle",
                "0.2 (X\u2074 - 5X\u00b2 + Y\u2074 - 5Y\u00b2 + Z\u2074 - 5Z\u00b2 + 11.8) + 0.5, "
                "where X = 3x, Y = 3y, Z = 3z",
                0.2, 3},
    FieldPreset{FieldFunction::Gyroid, "gyroid",
                "sin X cos Y + sin Y cos Z + sin Z cos X, "
                "where X = 2\u03c0x, Y = 2\u03c0y, Z = 2\u03c0z",
                0, 1.5}};

const FieldPreset& presetOf(FieldFunction function);

/// A function and where to sample it.
struct Field {
  FieldFunction function = FieldFunction::Tangle;
  /// Samples per axis, both ends included; at least 2.
  glm::ivec3 resolution{128};
  Box bounds{glm::dvec3{-1}, glm::dvec3{1}};

  bool operator==(const Field&) const = default;
  /// The float32 volume that its samples make.
  VolumeInfo info() const;
};

}  // namespace isoscope
