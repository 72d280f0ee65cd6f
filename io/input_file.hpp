#pragma once

#include <filesystem>

#include "io/byte_stream.hpp"

namespace isoscope::io {

/// The bytes of a regular file as they are stored. Throws InputError for anything else.
Stream openFile(const std::filesystem::path& path, const Progress& progress);

/// Like openFile, but decompressed if the content is gzip or bzip2. Bare samples may start like
/// those by chance, so a file of just `plainSize` bytes is left alone unless its name says so too.
Stream openDecompressed(const std::filesystem::path& path, const Progress& progress,
                        std::optional<std::uint64_t> plainSize = std::nullopt);

/// Without a final ".gz" or ".bz2", in any letter case.
std::filesystem::path withoutCompressionSuffix(const std::filesystem::path& path);
/// ".nii" for "a.NII.GZ".
std::string formatExtension(const std::filesystem::path& path);

/// Whether there is anything at `path`. Never throws.
bool isPresent(const std::filesystem::path& path);

}  // namespace isoscope::io
