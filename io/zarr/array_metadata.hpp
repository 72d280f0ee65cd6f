#pragma once

#include <array>
#include <filesystem>

#include "io/stored_type.hpp"
#include "io/zarr/codecs.hpp"

namespace isoscope::io::zarr {

/// A number for each axis of an array, in the order of its shape.
using Indices = std::vector<std::int64_t>;

/// The types that are stored like unsigned integers of their size, but mean something else.
enum class Meaning { Number, Bool, Float16 };

/// How chunks share a file.
struct Sharding {
  ByteOrder indexOrder = ByteOrder::Little;
  std::vector<Codec> indexCodecs;
  bool indexAtEnd = true;
};

/// An array of either format.
struct ArrayMetadata {
  std::filesystem::path folder;
  Indices shape;
  /// Of what is compressed as one.
  Indices chunkShape;
  /// 1 throughout, unless the files are shards.
  Indices chunksPerFile;
  std::optional<Sharding> sharding;
  /// The axes as a chunk stores them, slowest first.
  Indices storageOrder;

  StoredType type = StoredType::UInt8;
  Meaning meaning = Meaning::Number;
  ByteOrder byteOrder = ByteOrder::Little;
  /// One value, in native byte order.
  std::array<char, 8> fillValue{};
  std::vector<Codec> codecs;

  /// Whether the names of chunks start with "c".
  bool prefixed = false;
  /// Nothing if format 2 leaves it unsaid.
  std::optional<char> separator;
};

/// Nothing if `folder` is not an array. It works for arrays whose samples cannot be read.
std::optional<Indices> readShape(const std::filesystem::path& folder, const Progress& progress);

/// Throws InputError for what is wrong or not read. A chunk's and a file's bytes fit in 62 bits.
ArrayMetadata readArrayMetadata(const std::filesystem::path& folder, const Progress& progress);

}  // namespace isoscope::io::zarr
