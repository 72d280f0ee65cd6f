#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io::zarr {

/// As the metadata has it. Any part may be empty.
struct Axis {
  std::string name;
  std::string type;
  std::string unit;
};

/// One resolution of an image. Its array may be absent.
struct Level {
  /// As the metadata has it.
  std::string name;
  std::filesystem::path folder;
  /// From indices to coordinates, for each axis. Both are empty if nothing is stated.
  std::vector<double> scale;
  std::vector<double> translation;
};

/// An OME multiscale image, or a plain array as an image of one level.
struct Image {
  std::string description;
  /// Empty if they are not stated.
  std::vector<Axis> axes;
  /// Finest first.
  std::vector<Level> levels;
  /// Why its metadata cannot be used, which matters only if it is chosen.
  std::optional<std::string> fault;
  /// The finest level's folder, also if `levels` leaves it out. Empty for a plain array.
  std::filesystem::path finest;
};

/// The images in `folder` and in the groups below it. If `folder` is one level of an image, the
/// result is that image with only that level.
std::vector<Image> findImages(const std::filesystem::path& folder, const ReadJob& job);

/// The scale of values that the level's own attributes state, as xarray writes it. Warns of what
/// else they state that is not applied.
ValueScale readAttributes(const Level& level, const ReadJob& job);

}  // namespace isoscope::io::zarr
