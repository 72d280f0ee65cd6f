#pragma once

#include <filesystem>

#include "core/image.hpp"

namespace isoscope {

/// Writes an sRGB PNG, with alpha only if some pixel is not opaque. Throws UsageError or
/// OutputError, and then leaves an earlier file intact.
void writeImage(const std::filesystem::path& path, const Image& image);

/// Throws UsageError unless writeImage knows the extension.
void checkImageFormat(const std::filesystem::path& path);

}  // namespace isoscope
