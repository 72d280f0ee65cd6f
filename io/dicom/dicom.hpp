#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// With or without a preamble. A DICOMDIR counts too, and stands for its folder.
bool isDicom(std::string_view head, const ReadJob& job);
/// Looks at a bounded number of files in the folder and its sub-folders.
bool isDicomFolder(const ReadJob& job);
/// Reads one series of a folder, or the series that a file belongs to. The path may hold a
/// patient's name, so warnings start with the volume's title, and errors with a masked name.
Volume readDicom(const ReadJob& job);

}  // namespace isoscope::io
