#include "io/images/tiff_block.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "io/images/image_file.hpp"

namespace isoscope::io {
namespace {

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

void undoPredictor(const TiffBlock::Rows& rows, std::span<std::byte> bytes) {
  std::vector<std::byte> copy;
  for (std::size_t at = 0; at < bytes.size(); at += rows.size) {
    const std::span<std::byte> row = bytes.subspan(at, rows.size);
    const int width = rows.predictor == 3 ? 8 : rows.bits;
    if (width == 8) sumDifferences<std::uint8_t>(row, rows.stride);
    if (width == 16) sumDifferences<std::uint16_t>(row, rows.stride);
    if (width == 32) sumDifferences<std::uint32_t>(row, rows.stride);
    if (width == 64) sumDifferences<std::uint64_t>(row, rows.stride);
    if (rows.predictor == 3) gatherFloatBytes(row, rows.bits / 8, copy);
  }
}

}  // namespace

bool TiffBlock::Rows::areDecodable() const {
  const bool wholeWords = bits == 8 || bits == 16 || bits == 32 || bits == 64;
  return predictor == 1 || (wholeWords && (predictor == 2 || predictor == 3));
}

void TiffBlock::read(std::span<std::byte> out) {
  for (std::span rest{reinterpret_cast<std::uint8_t*>(out.data()), out.size()}; !rest.empty();) {
    const std::size_t count = codec_->produce(rest);
    if (count == 0) throw InputError(damagedImage("a page's compressed data ends too soon"));
    rest = rest.subspan(count);
  }
  if (rows_.swapped && rows_.predictor != 3) {
    if (rows_.bits == 16) reverseSamples<2>(out);
    if (rows_.bits == 24) reverseSamples<3>(out);
    if (rows_.bits == 32) reverseSamples<4>(out);
    if (rows_.bits == 64) reverseSamples<8>(out);
  }
  if (rows_.predictor > 1) undoPredictor(rows_, out);
}

}  // namespace isoscope::io
