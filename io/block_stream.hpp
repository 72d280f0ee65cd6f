#pragma once

#include <functional>

#include "core/host_array.hpp"
#include "io/byte_stream.hpp"

// Streams for the formats that cut their data into blocks and compress each apart.
namespace isoscope::io {

/// The next `count` bytes of `source`, or as many as it has.
Stream firstBytes(Stream source, std::uint64_t count);
/// For a `source` that outlives the result.
Stream firstBytes(ByteStream& source, std::uint64_t count);

/// One zlib stream, whose checksum is verified at its end.
Stream decodeZlibBlock(Stream source);
/// One LZ4 block without a frame, which must give `size` bytes. Up to 4 MiB is decoded whole.
Stream decodeLz4Block(Stream source, std::uint64_t size);

/// All of `source`, which is a block of `method` that gives at most `size` bytes.
HostArray<char> readPacked(ByteStream& source, std::uint64_t size, std::string_view method);

/// Fills `out` with the bytes from `offset` on.
using Unpack = std::function<void(std::uint64_t offset, std::span<char> out)>;
/// `size` bytes from a method that does not stream, which is asked for `step` at a time.
Stream unpackInSteps(Unpack unpack, std::uint64_t size, std::uint64_t step,
                     const Progress& progress);

[[noreturn]] void rejectBlock(std::string_view method);

}  // namespace isoscope::io
