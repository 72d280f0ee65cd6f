#pragma once

#include <set>

#include "io/images/image_stack.hpp"

// How the pages of a file make stacks, by the conventions of the programs that write them.
namespace isoscope::io {

struct FileStacks {
  std::vector<ImageStack> stacks;
  /// The other files of an OME set.
  std::set<std::filesystem::path> companions;
};

/// At least one stack. Throws InputError if the description cannot be understood.
FileStacks findStacks(ImageFile& file, const std::filesystem::path& path, const Progress& progress);

bool isOmeDescription(std::string_view description);
FileStacks omeStacks(ImageFile& file, const std::filesystem::path& path, const Progress& progress);

/// From the first page. Only the axes, the calibration and the warnings are set.
ImageStack imageJStack(const Page& page, std::int64_t pageCount);

/// From the shape that tifffile puts on the first page of an array, if that has several pages. Only
/// the axes and the warnings are set.
std::optional<ImageStack> shapedStack(const Page& page);

}  // namespace isoscope::io
