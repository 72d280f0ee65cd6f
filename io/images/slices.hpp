#pragma once

#include "core/volume.hpp"
#include "io/images/tiff_stacks.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// Whether it is a PNG file.
bool isSlices(std::string_view head, const ReadJob& job);
bool isSlicesFolder(const ReadJob& job);
/// A folder of TIFF or PNG files, or one such file.
Volume readSlices(const ReadJob& job);

/// For the job's file, if it is one slice with the description of a stack: that stack, if the files
/// named like it make up just its planes.
std::optional<ImageStack> rejoinSplitStack(ImageFile& file, const FileStacks& found,
                                           const ReadJob& job);

/// For a file that is one slice: points to its folder if that has others named like it.
void warnOfSiblingSlices(const ReadJob& job);

}  // namespace isoscope::io
