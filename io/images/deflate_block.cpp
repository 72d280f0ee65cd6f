#include "io/images/deflate_block.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "io/images/image_file.hpp"

namespace isoscope::io {
namespace {

void inflateBlock(const DeflateBlock& block, const SeekableFile& file, std::span<std::byte> out,
                  const Progress& progress) {
  constexpr std::size_t kPiece = 64 << 10;
  constexpr std::size_t kLongestStep = 1 << 30;
  const auto state = std::make_unique_for_overwrite<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  // The second half takes any rows beyond the image's last.
  const auto buffer = std::make_unique_for_overwrite<std::uint8_t[]>(2 * kPiece);
  std::uint64_t consumed = 0;
  while (state->block_state != ISAL_BLOCK_FINISH) {
    progress.throwIfCancelled();
    if (state->avail_in == 0) {
      const std::size_t wanted = std::min<std::uint64_t>(kPiece, block.storedSize - consumed);
      state->next_in = buffer.get();
      state->avail_in =
          static_cast<std::uint32_t>(file.read(block.offset + consumed, buffer.get(), wanted));
      consumed += state->avail_in;
    }
    const std::uint32_t offered = state->avail_in;
    const std::size_t room = out.empty() ? kPiece : std::min(out.size(), kLongestStep);
    state->next_out = out.empty() ? &buffer[kPiece] : reinterpret_cast<std::uint8_t*>(out.data());
    state->avail_out = static_cast<std::uint32_t>(room);
    const int status = isal_inflate(state.get());
    const std::size_t produced = room - state->avail_out;
    const bool stuck =
        produced == 0 && state->avail_in == offered && state->block_state != ISAL_BLOCK_FINISH;
    if (status != ISAL_DECOMP_OK || stuck) {
      throw InputError(damagedImage("a page's compressed data fails its check"));
    }
    if (!out.empty()) out = out.subspan(produced);
  }
  if (!out.empty()) throw InputError(damagedImage("a page's compressed data ends too soon"));
}

template <std::size_t Size>
void reverseSamples(std::span<std::byte> bytes) {
  for (auto at = bytes.begin(); at != bytes.end(); at += Size) std::reverse(at, at + Size);
}

template <class T>
void sumDifferences(std::span<std::byte> row, std::size_t stride) {
  for (std::size_t first = 0; first < stride; ++first) {
    T sum = 0;
    for (std::size_t at = first * sizeof(T); at < row.size(); at += stride * sizeof(T)) {
      T difference;
      std::memcpy(&difference, &row[at], sizeof(T));
      sum += difference;
      std::memcpy(&row[at], &sum, sizeof(T));
    }
  }
}

// The row holds the highest byte of every sample, then the next, and so on.
void gatherFloatBytes(std::span<std::byte> row, std::size_t size, std::vector<std::byte>& copy) {
  copy.assign(row.begin(), row.end());
  const std::size_t count = row.size() / size;
  for (std::size_t rank = 0; rank < size; ++rank) {
    const std::size_t place = kNativeOrder == ByteOrder::Big ? rank : size - 1 - rank;
    for (std::size_t i = 0; i < count; ++i) row[i * size + place] = copy[rank * count + i];
  }
}

}  // namespace

bool DeflateBlock::isDecodable() const {
  const bool wholeWords = bits == 8 || bits == 16 || bits == 32 || bits == 64;
  return predictor == 1 || (wholeWords && (predictor == 2 || predictor == 3));
}

void DeflateBlock::decode(const SeekableFile& file, std::span<std::byte> out,
                          const Progress& progress) const {
  inflateBlock(*this, file, out, progress);
  if (swapped && predictor != 3) {
    if (bits == 16) reverseSamples<2>(out);
    if (bits == 24) reverseSamples<3>(out);
    if (bits == 32) reverseSamples<4>(out);
    if (bits == 64) reverseSamples<8>(out);
  }
  std::vector<std::byte> copy;
  for (std::size_t at = 0; predictor > 1 && at < out.size(); at += rowSize) {
    const std::span<std::byte> row = out.subspan(at, rowSize);
    const int width = predictor == 3 ? 8 : bits;
    if (width == 8) sumDifferences<std::uint8_t>(row, stride);
    if (width == 16) sumDifferences<std::uint16_t>(row, stride);
    if (width == 32) sumDifferences<std::uint32_t>(row, stride);
    if (width == 64) sumDifferences<std::uint64_t>(row, stride);
    if (predictor == 3) gatherFloatBytes(row, bits / 8, copy);
  }
}

}  // namespace isoscope::io
