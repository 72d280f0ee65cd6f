#pragma once

#include <filesystem>

#include "io/byte_stream.hpp"

namespace isoscope::io::dicom {

/// The rest of `source` as a bare deflate stream, decoded.
Stream inflateRest(Stream source);

/// The bytes that a data set's ranges refer to: the file, or its deflated part, decoded.
Stream openPixelStream(const std::filesystem::path& path, std::optional<std::uint64_t> deflatedFrom,
                       const Progress& progress);

}  // namespace isoscope::io::dicom
