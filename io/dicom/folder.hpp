#pragma once

#include <filesystem>
#include <vector>

#include "io/dicom/image_file.hpp"
#include "io/read_job.hpp"

// Finding the files of a disc or a series.
namespace isoscope::io::dicom {

/// Whether it is named as TIFF or PNG.
bool isPicture(const std::filesystem::path& path);

/// What a look at a bounded number of a folder's files finds.
struct Glance {
  bool hasDicom = false;
  /// TIFF and PNG files at its top.
  std::size_t pictures = 0;
  /// Whether they are a stack, and more than the DICOM files there, in a folder that is no disc.
  bool picturesPrevail = false;
};

Glance glanceAt(const std::filesystem::path& folder, bool withSubFolders, const Progress& progress);

/// Whether there is DICOM in or below a folder, or beside a file, or a DICOMDIR above either.
/// The file need not exist.
bool liesWithDicom(const std::filesystem::path& path, const Progress& progress);

struct Collection {
  /// In an order that depends on their names alone.
  std::vector<ImageFile> files;
  /// The image that was asked for, or else none.
  std::optional<std::size_t> named;
};

/// The files in and below a folder, or that of a DICOMDIR. For an image, those of its disc if a
/// DICOMDIR above it lists its series, and otherwise those beside it. Any other file comes alone.
Collection collectFiles(const std::filesystem::path& path, const ReadJob& job);

}  // namespace isoscope::io::dicom
