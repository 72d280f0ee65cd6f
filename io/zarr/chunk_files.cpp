#include "io/zarr/chunk_files.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "io/block_stream.hpp"
#include "io/input_file.hpp"

namespace isoscope::io::zarr {
namespace {

// Only what is certainly not there stands for the fill value: a link to a file that was never
// fetched does not, nor does a folder that may not be entered.
bool isAbsent(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::symlink_status(path, error).type() ==
         std::filesystem::file_type::not_found;
}

[[noreturn]] void rejectShard() {
  throw InputError("the shard is damaged or cut short; copy or download it again");
}

}  // namespace

std::optional<char> findChunkSeparator(const std::filesystem::path& folder, std::size_t rank,
                                       const Progress& progress) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}, end; !error && entry != end;
       entry.increment(error)) {
    progress.throwIfCancelled();
    const std::string name = entry->path().filename();
    if (name[0] == '.' ||
        name.find_first_not_of("0123456789.", name[0] == 'c' ? 1 : 0) != std::string::npos) {
      continue;
    }
    if (std::error_code ignored; !entry->is_directory(ignored)) return '.';
    if (rank > 0 && findChunkSeparator(entry->path(), rank - 1, progress)) return '/';
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw InputError(fmt::format("the folder {} cannot be read: {}; check its permissions",
                                 folder.string(), error.message()));
  }
  return std::nullopt;
}

Stream ChunkFiles::open(const Indices& chunk) {
  name_ = array_.prefixed ? "c" : "";
  std::size_t inFile = 0;
  for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
    if (!name_.empty()) name_ += array_.separator.value_or('.');
    name_ += std::to_string(chunk[axis] / array_.chunksPerFile[axis]);
    inFile = inFile * array_.chunksPerFile[axis] + chunk[axis] % array_.chunksPerFile[axis];
  }
  const std::filesystem::path path = array_.folder / name_;
  if (isAbsent(path)) return nullptr;
  if (!array_.sharding) return openFile(path, progress_);

  if (indexedName_ != name_) {
    readIndex(*array_.sharding, *openFile(path, progress_));
    indexedName_ = name_;
  }
  const std::uint64_t offset = index_[2 * inFile];
  const std::uint64_t size = index_[2 * inFile + 1];
  if (offset == ByteStream::kAll && size == ByteStream::kAll) return nullptr;
  Stream shard = openFile(path, progress_);
  if (shard->skip(offset) < offset || shard->remaining().bytes < size) rejectShard();
  return firstBytes(std::move(shard), size);
}

void ChunkFiles::readIndex(const Sharding& sharding, ByteStream& shard) {
  std::uint64_t words = 2;
  for (const std::int64_t count : array_.chunksPerFile) words *= count;
  const std::uint64_t size = words * sizeof(std::uint64_t);
  const std::uint64_t stored = size + 4 * sharding.indexCodecs.size();
  if (shard.remaining().bytes < stored) rejectShard();
  if (size > 256 << 20) throw LimitError("a shard has too many chunks; save it with larger ones");
  if (sharding.indexAtEnd) shard.skip(shard.remaining().bytes - stored);

  index_.resize(words);
  const Stream index = decodeChunk(firstBytes(shard, stored), sharding.indexCodecs, size);
  if (index->read({reinterpret_cast<char*>(index_.data()), size}) < size) rejectShard();
  index->skip(ByteStream::kAll);
  if (sharding.indexOrder == kNativeOrder) return;
  for (std::uint64_t& word : index_) word = __builtin_bswap64(word);
}

}  // namespace isoscope::io::zarr
