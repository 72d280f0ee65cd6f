#include "io/nrrd_axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "io/length_unit.hpp"
#include "io/transform_checks.hpp"

namespace isoscope::io {
namespace {

constexpr std::string_view kDirections = "space directions";
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

// What the per-axis fields say about one axis.
struct Axis {
  std::int64_t size = 1;
  std::string_view kind;
  std::string_view unit;
  std::optional<glm::dvec3> direction;
  std::optional<double> spacing;
  double min = kUnknown;
  double max = kUnknown;
  bool nodeCentred = false;
  bool spatial = false;

  bool kindUnknown() const { return kind.empty() || isOneOf(kind, "??? none"); }
  bool kindIsDomain() const { return isOneOf(kind, "domain space"); }
};

// "(x,y,z)". A missing z is 0; a fourth component, time, is dropped.
glm::dvec3 parseVector(const NrrdHeader& header, std::string_view field, std::string_view item) {
  if (!item.starts_with('(') || !item.ends_with(')')) {
    header.reject(field, "write vectors like (1.5,0,0)");
  }
  const auto components = split(item.substr(1, item.size() - 2), ",");
  // Counting the components also catches decimal commas.
  std::int64_t expected = 3;
  if (header.has("space dimension")) {
    expected = header.integer("space dimension");
  } else if (header.has("space")) {
    const std::string_view space = header.text("space");
    expected = toLower(space).ends_with("time") || isOneOf(space, "rast last lpst") ? 4 : 3;
  } else if (components.size() == 2) {
    expected = 2;
  }
  if (std::ssize(components) != expected) {
    header.reject(field, fmt::format("give each vector {} numbers like 1.5", expected));
  }
  glm::dvec3 vector{0};
  for (int i = 0; i < std::min<std::int64_t>(expected, 3); ++i) {
    vector[i] = header.number(field, components[i]);
  }
  return vector;
}

std::vector<Axis> readAxes(const NrrdHeader& header) {
  std::vector<Axis> axes;
  for (const std::int64_t size : header.sizes()) axes.push_back({.size = size});
  const auto each = [&](std::string_view field, const auto& use) {
    std::size_t index = 0;
    for (const std::string_view item : header.perAxis(field)) use(axes[index++], item);
  };
  each("kinds", [](Axis& axis, auto item) { axis.kind = item; });
  each("units", [](Axis& axis, auto item) { axis.unit = item; });
  each("spacings", [&](Axis& axis, auto item) { axis.spacing = header.number("spacings", item); });
  each("axis mins", [&](Axis& axis, auto item) { axis.min = header.number("axis mins", item); });
  each("axis maxs", [&](Axis& axis, auto item) { axis.max = header.number("axis maxs", item); });
  each(header.has("centers") ? "centers" : "centerings",
       [](Axis& axis, auto item) { axis.nodeCentred = isOneOf(item, "node"); });
  each(kDirections, [&](Axis& axis, auto item) {
    if (!isOneOf(item, "none")) axis.direction = parseVector(header, kDirections, item);
  });
  return axes;
}

bool hasDirections(const std::vector<Axis>& axes) {
  return std::ranges::any_of(axes, [](const Axis& axis) { return axis.direction.has_value(); });
}

// Marks up to three axes as spatial.
void chooseSpatialAxes(std::vector<Axis>& axes, const ReadJob& job) {
  const bool directed = hasDirections(axes);
  for (Axis& axis : axes) {
    axis.spatial =
        directed ? axis.direction.has_value() : axis.kindUnknown() || axis.kindIsDomain();
  }
  const auto tooMany = [&] { return std::ranges::count(axes, true, &Axis::spatial) > 3; };
  const auto dropFromSlowest = [&](const auto& unlikely) {
    for (std::size_t i = axes.size(); i > 0 && tooMany(); --i) {
      if (unlikely(axes[i - 1])) axes[i - 1].spatial = false;
    }
  };
  dropFromSlowest([](const Axis& axis) {
    if (axis.direction) return !isUsableLength(glm::length(*axis.direction));
    return axis.spacing && std::isnan(*axis.spacing);
  });
  if (std::ranges::any_of(axes, &Axis::kindIsDomain)) {
    dropFromSlowest([](const Axis& axis) { return !axis.kindIsDomain(); });
    dropFromSlowest([](const Axis&) { return true; });
  }
  dropFromSlowest([](const Axis& axis) { return axis.size == 1; });
  if (!tooMany()) return;

  constexpr std::int64_t kMostComponents = 4;
  if (axes.front().size <= kMostComponents && axes.back().size > kMostComponents) {
    axes.front().spatial = false;
  }
  dropFromSlowest([](const Axis&) { return true; });
  job.warn(fmt::format(
      "does not say which of its {} axes are space, so the first is taken as {}; add \"kinds\"",
      axes.size(), axes.front().spatial ? "x" : "channels"));
}

void addToLayout(const std::vector<Axis>& axes, ArrayLayout& layout) {
  auto spatialLeft = std::ranges::count(axes, true, &Axis::spatial);
  for (const Axis& axis : axes) {
    const bool series = axis.kindUnknown() || axis.kindIsDomain() || isOneOf(axis.kind, "list");
    const bool colour = isOneOf(axis.kind, "rgbcolor rgbacolor 3color 4color");
    if (axis.spatial) {
      layout.axes.push_back({axis.size, AxisRole::Space});
      --spatialLeft;
    } else if (colour && &axis == axes.data() && (axis.size == 3 || axis.size == 4)) {
      layout.components = static_cast<int>(axis.size);
    } else if (isOneOf(axis.kind, "time") || (series && spatialLeft == 0)) {
      layout.axes.push_back({axis.size, AxisRole::Frame});
    } else {
      layout.axes.push_back({axis.size, AxisRole::Channel});
    }
  }
}

glm::dmat4 directedTransform(const std::vector<Axis>& spatial, glm::ivec3 dims,
                             const ReadJob& job) {
  glm::dmat4 transform = axisAlignedTransform(glm::dvec3{0});
  for (int i = 0; i < std::ssize(spatial); ++i) {
    transform[i] = glm::dvec4{spatial[i].direction.value_or(glm::dvec3{0}), 0};
  }
  for (int i = 0; i < 3; ++i) {
    const double length = glm::length(transform[i]);
    if (usableSpacing(length, i, dims, job) != length) completeAxis(transform, i);
  }
  return transform;
}

// From spacings and extents. An extent ends at the outer faces of the cells, unless node-centred.
glm::dmat4 alignedTransform(const std::vector<Axis>& spatial, glm::ivec3 dims, const ReadJob& job) {
  glm::dvec3 spacing{1};
  glm::dvec3 origin{0};
  for (int i = 0; i < std::ssize(spatial); ++i) {
    const Axis& axis = spatial[i];
    const double derived = (axis.max - axis.min) / (dims[i] - (axis.nodeCentred ? 1 : 0));
    if (std::isnan(axis.spacing.value_or(kUnknown)) && isUsableLength(std::abs(derived))) {
      spacing[i] = derived;
    } else {
      spacing[i] = usableSpacing(axis.spacing.value_or(1), i, dims, job);
    }
    if (!std::isnan(axis.min)) origin[i] = axis.min + (axis.nodeCentred ? 0 : spacing[i] / 2);
  }
  return axisAlignedTransform(spacing, origin);
}

// `names` has the unit of each world coordinate. All are converted to the first.
void applyUnits(std::vector<std::string_view> names, Grid& grid, const ReadJob& job) {
  names.resize(3);
  const auto stated = std::ranges::find_if(names, [](auto name) { return !name.empty(); });
  if (stated == names.end()) return;
  const std::string firstName = printable(*stated);
  const LengthUnit first = lengthUnitNamed(firstName);
  glm::dvec3 factors{1};
  for (int i = 0; i < 3; ++i) {
    const std::string name = printable(names[i]);
    if (name.empty() || name == firstName) continue;
    factors[i] = lengthUnitNamed(name).metres / first.metres;
    if (!std::isnan(factors[i])) continue;
    job.warn(fmt::format("its axes are in {} and {}, which cannot be converted; use --spacing",
                         excerpt(firstName), excerpt(name)));
    return;
  }
  grid.units = first.name;
  grid.indexToWorld = axisAlignedTransform(factors) * grid.indexToWorld;
}

std::string frameOf(const NrrdHeader& header) {
  if (!header.has("space") || header.text("space").empty()) return "none";
  const std::string_view space = header.text("space");
  if (isOneOf(space, "ras rast rightanteriorsuperior rightanteriorsuperiortime")) return "RAS";
  if (isOneOf(space, "lps lpst leftposteriorsuperior leftposteriorsuperiortime")) return "LPS";
  return printable(space);
}

}  // namespace

Grid readNrrdAxes(const NrrdHeader& header, const ReadJob& job, ArrayLayout& layout) {
  std::vector<Axis> axes = readAxes(header);
  chooseSpatialAxes(axes, job);
  addToLayout(axes, layout);
  layout.checkedByteCount();
  std::erase_if(axes, [](const Axis& axis) { return !axis.spatial; });
  if (axes.empty()) header.reject("kinds", "mark the axes of space as domain");

  Grid grid{.dims = layout.dims(), .frame = frameOf(header)};
  const bool directed = hasDirections(axes);
  grid.indexToWorld =
      directed ? directedTransform(axes, grid.dims, job) : alignedTransform(axes, grid.dims, job);
  if (header.has("space origin") && !isOneOf(header.text("space origin"), "none")) {
    const glm::dvec3 origin = parseVector(header, "space origin", header.text("space origin"));
    if (!glm::all(glm::isnan(origin))) grid.indexToWorld[3] = glm::dvec4{origin, 1};
  }
  std::vector<std::string_view> units = header.items("space units");
  if (units.empty()) {
    for (const Axis& axis : axes) units.push_back(axis.unit);
  }
  applyUnits(units, grid, job);
  return grid;
}

}  // namespace isoscope::io
