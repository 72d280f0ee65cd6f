#pragma once

#include <span>
#include <vector>

#include "io/dicom/image_file.hpp"

namespace isoscope::io::dicom {

struct FileSlice {
  const ImageFile* file = nullptr;
  const Slice* slice = nullptr;
};

/// The slices of a DICOM series that have one size, spacing and orientation. Never empty.
struct SliceGroup {
  std::vector<FileSlice> slices;
  /// Copies of those slices that were left out.
  int duplicates = 0;

  const ImageFile& firstFile() const { return *slices.front().file; }
  /// Whether it was put together from series of one slice each.
  bool joinsSeries() const { return slices.back().file->seriesUid != firstFile().seriesUid; }
};

/// By series number, then series UID, then falling size, whatever the files are named.
std::vector<SliceGroup> groupSlices(std::span<const ImageFile> files);

/// A file that cannot be used and is, or may well be, one of the group's, but no spare copy.
/// Null if there is none.
const ImageFile* findFaultyFile(const SliceGroup& group, std::span<const ImageFile> files);

}  // namespace isoscope::io::dicom
