#include "io/images/calibration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/byte_stream.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

struct PixelUnit {
  std::string_view name;
  /// 0 if it is not known.
  double metres;
  /// In lower case, between spaces.
  std::string_view spellings;
};

constexpr PixelUnit kPixelUnits[] = {
    {"unspecified", 0, "pixel pixels px"},
    {"m", 1, "m meter meters metre metres"},
    {"inch", 0.0254, "in inch inches"},
    {"cm", 1e-2, "cm centimeter centimeters centimetre centimetres"},
    {"mm", 1e-3, "mm millimeter millimeters millimetre millimetres"},
    {"microns", 1e-6, "um \u00b5m \u03bcm micron microns micrometer micrometers micrometre"},
    {"nm", 1e-9, "nm nanometer nanometers nanometre nanometres"},
    {"angstrom", 1e-10, "angstrom angstroms \u00c5 \u212b"},
    {"pm", 1e-12, "pm"}};

// The result may refer to `name`.
PixelUnit pixelUnitNamed(const std::string& name) {
  if (name.empty()) return kPixelUnits[0];
  const std::string spelling = toLower(printable(name));
  for (const PixelUnit& unit : kPixelUnits) {
    if (std::ranges::count(splitWords(unit.spellings), spelling) > 0) return unit;
  }
  return {name, 0};
}

bool isCustomaryResolution(double pixels, std::string_view unit) {
  constexpr double kCustomary[] = {72, 75, 96, 100, 120, 144, 150, 200, 300, 600};
  const double perInch = unit == "cm" ? pixels * 2.54 : pixels;
  return pixels == 1 || std::ranges::any_of(kCustomary, [&](double customary) {
           return std::abs(perInch / customary - 1) < 1e-3;
         });
}

}  // namespace

Calibration calibrationFrom(const Resolution& resolution) {
  const auto& [x, y, unit] = resolution;
  if (!isUsableLength(x) || !isUsableLength(y) || (x == y && isCustomaryResolution(x, unit))) {
    return {};
  }
  const std::string name{unit};
  return {.spacing = {1 / x, 1 / y}, .units = {name, name, name}};
}

void applyCalibration(const Calibration& calibration, VolumeInfo& info, const ReadJob& job) {
  Grid& grid = info.grid;
  const auto& names = calibration.units;
  const PixelUnit unit = pixelUnitNamed(names[calibration.spacing[0] ? 0 : 2]);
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
    const PixelUnit own = pixelUnitNamed(names[axis]);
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
