#include "io/images/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/byte_stream.hpp"
#include "io/length_unit.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

bool isCustomaryResolution(double pixels, std::string_view unit, bool calibrated) {
  if (unit == "mm" || unit == "microns") return false;
  if (calibrated) return pixels == 1;
  constexpr double kCustomary[] = {72, 75, 96, 100, 120, 144, 150, 200, 300, 600};
  const double perInch = unit == "cm" ? pixels * 2.54 : pixels;
  return pixels == 1 || std::ranges::any_of(kCustomary, [&](double customary) {
           return std::abs(perInch / customary - 1) < 1e-3;
         });
}

}  // namespace

std::optional<double> parsePointOrComma(std::string_view text) {
  std::string number{text};
  std::ranges::replace(number, ',', '.');
  return parseNumber(number);
}

Calibration calibrationFrom(const Resolution& resolution, bool calibrated) {
  const auto& [x, y, unit] = resolution;
  if (!isUsableLength(x) || !isUsableLength(y) ||
      (x == y && isCustomaryResolution(x, unit, calibrated))) {
    return {};
  }
  const std::string name{unit};
  return {.spacing = {1 / x, 1 / y}, .units = {name, name, name}};
}

void applyCalibration(const Calibration& calibration, VolumeInfo& info, const ReadJob& job) {
  Grid& grid = info.grid;
  const auto& names = calibration.units;
  const LengthUnit unit = lengthUnitNamed(names[calibration.spacing[0] ? 0 : 2]);
  grid.units = printable(unit.name);
  glm::dvec3 spacing{1};
  for (int axis = 0; axis < 3; ++axis) {
    const bool matters = grid.dims[axis] > 1 && !job.options.spacing;
    const std::optional<double>& stated = calibration.spacing[axis];
    if (!stated) {
      spacing[axis] = spacing.x;
      if (matters && calibration.spacing[0]) {
        job.warn(
            fmt::format("gives no spacing along {}, so the pixels' width of {:g} is used; set it "
                        "with --spacing",
                        "xyz"[axis], spacing.x));
      }
      continue;
    }
    const LengthUnit own = lengthUnitNamed(names[axis]);
    const bool converts = own.metres > 0 && unit.metres > 0;
    spacing[axis] =
        usableSpacing(*stated * (converts ? own.metres / unit.metres : 1), axis, grid.dims, job);
    if (matters && !converts && !names[axis].empty() && own.name != unit.name) {
      job.warn(fmt::format("its axes are in {} and {}, which cannot be converted; use --spacing",
                           excerpt(unit.name), excerpt(own.name)));
    }
  }
  if (calibration.upward) spacing.y = -spacing.y;
  grid.indexToWorld = axisAlignedTransform(spacing, glm::dvec3{0} - calibration.origin * spacing);
  info.scale = calibration.scale;
}

}  // namespace isoscope::io
