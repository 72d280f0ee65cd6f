#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// Whether it is a PNG file.
bool isSlices(std::string_view head, const ReadJob& job);
bool isSlicesFolder(const ReadJob& job);
/// A folder of TIFF or PNG files, or one such file.
Volume readSlices(const ReadJob& job);

/// For a file that is one slice: points to its folder if that has others named like it.
void warnOfSiblingSlices(const ReadJob& job);

}  // namespace isoscope::io
