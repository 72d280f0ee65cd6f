#pragma once

#include <functional>

#include "io/array_layout.hpp"
#include "io/images/calibration.hpp"

namespace isoscope::io {

/// Where a plane is stored.
struct PlanePlace {
  std::filesystem::path file;
  std::size_t page = 0;
  /// See ImageFile::decode.
  std::uint64_t planesLater = 0;
};

/// Planes of one size that make a volume, with its frames and channels.
struct ImageStack {
  /// For the list of series.
  std::string description;
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// What the planes run along, fastest first. At most one is Space.
  std::vector<ArrayAxis> axes;
  /// Throws InputError for a plane that is missing.
  std::function<PlanePlace(std::uint64_t plane)> place;
  Calibration calibration;
  /// These count only if this stack is the one opened.
  std::vector<std::string> warnings;
  std::string fault;

  /// Along the axes of one role, or of all. Stops at the largest int.
  std::int64_t planeCount(std::optional<AxisRole> role = std::nullopt) const;
};

/// TIFF or PNG, by content.
std::unique_ptr<ImageFile> openImageFile(const std::filesystem::path& path,
                                         const Progress& progress);

/// Reads the job's series, frame and channel, in parallel. `stacks` is not empty. `opened` is the
/// job's own file, or null for a folder.
Volume readStacks(const std::vector<ImageStack>& stacks, const ImageFile* opened,
                  const ReadJob& job);

}  // namespace isoscope::io
