#include "io/read_transposed.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace isoscope::io {
namespace {

// Copies a box of `size` from `block`, where z runs fastest, to a volume of `dims`, where x does.
// Going by tiles uses each cache line of either side in full.
template <std::size_t Bytes>
void placeBlock(const std::byte* block, glm::ivec3 size, std::byte* corner, glm::ivec3 dims) {
  constexpr int kTile = 64 / Bytes;
  const glm::ivec3 stored{size.z, size.y, size.x};
  const std::size_t step = Bytes * size.z * size.y;
  for (int y = 0; y < size.y; ++y) {
    for (int tileZ = 0; tileZ < size.z; tileZ += kTile) {
      for (int tileX = 0; tileX < size.x; tileX += kTile) {
        const int width = std::min(kTile, size.x - tileX);
        for (int z = tileZ; z < std::min(tileZ + kTile, size.z); ++z) {
          const std::byte* from = block + Bytes * flatIndex({z, y, tileX}, stored);
          std::byte* to = corner + Bytes * flatIndex({tileX, y, z}, dims);
          for (int x = 0; x < width; ++x) std::memcpy(to + x * Bytes, from + x * step, Bytes);
        }
      }
    }
  }
}

Volume transposed(const VolumeStream& stream) {
  VolumeInfo info = stream.info;
  std::swap(info.grid.dims.x, info.grid.dims.z);
  Volume volume = Volume::allocate(info);
  const glm::ivec3 dims = info.grid.dims;
  const std::size_t sampleSize = bytesPerSample(info.type);

  // A block is whole planes of constant x, or rows of one if they are too large.
  const std::size_t budget = std::max<std::size_t>(info.byteCount() / 8, 16 << 20);
  const std::size_t rows = budget / (dims.z * sampleSize);
  const glm::ivec3 most{std::clamp<std::size_t>(rows / dims.y, 1, dims.x),
                        std::min<std::size_t>(rows, dims.y), dims.z};
  HostArray<std::byte> block{countOf(most) * sampleSize, "reordering the samples"};
  for (glm::ivec3 at{0}; at.x < dims.x; at.x += most.x) {
    for (at.y = 0; at.y < dims.y; at.y += most.y) {
      const glm::ivec3 size{std::min(most.x, dims.x - at.x), std::min(most.y, dims.y - at.y),
                            dims.z};
      stream.cursor(flatIndex({0, at.y, at.x}, stream.info.grid.dims),
                    {block.data(), countOf(size) * sampleSize});
      std::byte* corner = &volume.bytes[flatIndex(at, dims) * sampleSize];
      visitSampleType(info.type,
                      [&]<class T>(T) { placeBlock<sizeof(T)>(block.data(), size, corner, dims); });
    }
  }
  return volume;
}

}  // namespace

Volume readTransposed(const VolumeInfo& info, const ArrayLayout& layout, const ArraySource& source,
                      const ReadJob& job) {
  Volume volume;
  const auto receiver = [&](const VolumeStream& stream) { volume = transposed(stream); };
  streamArray(info, layout, source, {job.path, job.options, job.progress, receiver});
  return volume;
}

}  // namespace isoscope::io
