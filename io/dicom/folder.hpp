#pragma once

#include <filesystem>
#include <vector>

#include "io/dicom/image_file.hpp"
#include "io/read_job.hpp"

// Finding the files of a disc or a series.
namespace isoscope::io::dicom {

/// Whether a quick look finds DICOM in `folder` or below.
bool holdsDicom(const std::filesystem::path& folder, const Progress& progress);

struct Collection {
  std::filesystem::path root;
  /// In an order that depends on their names alone.
  std::vector<ImageFile> files;
  /// The image that was asked for, or else none.
  std::optional<std::size_t> named;
};

/// The files in and below a folder, or that of a DICOMDIR. For an image, those of its disc if a
/// DICOMDIR above it lists its series, and otherwise those beside it. Any other file comes alone.
Collection collectFiles(const std::filesystem::path& path, const ReadJob& job);

}  // namespace isoscope::io::dicom
