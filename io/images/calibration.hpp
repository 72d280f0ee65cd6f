#pragma once

#include <array>
#include <optional>

#include "core/volume.hpp"
#include "io/images/image_file.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// What a file says about the size, place and values of its pixels.
struct Calibration {
  std::array<std::optional<double>, 3> spacing;
  /// As the file spells them. Empty if it does not.
  std::array<std::string, 3> units;
  /// The index that lies at the world's origin.
  glm::dvec3 origin{0};
  /// Whether y falls as the rows go on.
  bool upward = false;
  ValueScale scale;
};

/// Like parseNumber, but also takes the decimal comma that some programs write in some locales.
std::optional<double> parsePointOrComma(std::string_view text);

/// Empty for a resolution that programs write when they know none: 1, and such as 72 dpi unless the
/// file is known to be `calibrated`.
Calibration calibrationFrom(const Resolution& resolution, bool calibrated = false);

/// Sets the transform, units and scale of `info`, which has its dims.
void applyCalibration(const Calibration& calibration, VolumeInfo& info, const ReadJob& job);

}  // namespace isoscope::io
