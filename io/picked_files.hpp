#pragma once

#include <filesystem>
#include <span>

namespace isoscope::io {

struct PickedVolume {
  std::filesystem::path path;
  /// Whether others were picked that are no part of it.
  bool leavesOthers = false;
};

/// What to open for one or more paths that were picked together: the folder of TIFF or PNG slices,
/// one of several DICOM files, which stands for its series, or else the first. It looks into two
/// files at most, and leaves any fault for reading to report.
PickedVolume volumeAmong(std::span<const std::filesystem::path> paths);

}  // namespace isoscope::io
