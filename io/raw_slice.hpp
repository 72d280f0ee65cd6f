#pragma once

#include "core/image.hpp"
#include "io/raw_file.hpp"

namespace isoscope::io {

/// A slice in grey, first row on top, thinned to at most `longestSide` samples each way and
/// stretched to its own range. What is missing or beyond the file's end is transparent.
Image previewRawSlice(const RawFile& file, const RawLayout& layout, int slice, int longestSide,
                      const Progress& progress);

}  // namespace isoscope::io
