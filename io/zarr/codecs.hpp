#pragma once

#include <vector>

#include "io/byte_stream.hpp"

namespace isoscope::io::zarr {

/// The steps from bytes to bytes.
enum class Codec { Blosc, Zstd, Gzip, Zlib, Bzip2, Lz4, Crc32c };

/// Takes the names of both formats. Throws InputError for a codec that is not read.
Codec codecNamed(std::string_view name);

/// Undoes `codecs`, which are in the order of writing. The result should have `size` bytes, and
/// only reading to its end verifies the checksums.
Stream decodeChunk(Stream stored, const std::vector<Codec>& codecs, std::uint64_t size);

}  // namespace isoscope::io::zarr
