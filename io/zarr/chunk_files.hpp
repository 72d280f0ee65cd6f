#pragma once

#include "io/zarr/array_metadata.hpp"

namespace isoscope::io::zarr {

/// The separator in the name of some chunk of the array in `folder`; nothing if it has no chunks.
std::optional<char> findChunkSeparator(const std::filesystem::path& folder, std::size_t rank,
                                       const Progress& progress);

/// Finds the chunks of an array whose separator is known, for one thread. It keeps the index of the
/// last shard.
class ChunkFiles {
 public:
  ChunkFiles(const ArrayMetadata& array, const Progress& progress)
      : array_(array), progress_(progress) {}

  /// The stored bytes of the chunk at this place in the grid of chunks; null if it is missing.
  Stream open(const Indices& chunk);
  /// The file that was last sought, relative to the array.
  const std::string& name() const { return name_; }

 private:
  void readIndex(const Sharding& sharding, ByteStream& shard);

  const ArrayMetadata& array_;
  const Progress& progress_;
  std::string name_;
  std::string indexedName_;
  /// The offset and the size of each chunk.
  std::vector<std::uint64_t> index_;
};

}  // namespace isoscope::io::zarr
