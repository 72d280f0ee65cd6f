// Tallies words of 16 bits. For 8-bit samples those are pairs, which halves the additions.
#include "cpu/cpu_value_counts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <mutex>
#include <vector>

namespace isoscope {
namespace {

constexpr std::size_t kWordValues = 1 << 16;
// Repays clearing and merging a table, and cannot overflow its 32-bit tallies.
constexpr std::size_t kBytesPerTable = 4 << 20;

void tallyWords(const std::uint8_t* bytes, std::size_t words, std::uint32_t* tallies) {
  constexpr std::size_t kGroup = 8;
  for (; words >= kGroup; words -= kGroup, bytes += 2 * kGroup) {
    std::array<std::uint64_t, 2> halves;
    std::memcpy(halves.data(), bytes, sizeof halves);
    // In a flat background each addition would wait for the one before.
    if (((halves[0] ^ halves[1]) | (halves[0] ^ std::rotl(halves[0], 16))) == 0) {
      tallies[halves[0] % kWordValues] += kGroup;
      continue;
    }
    for (const std::uint64_t half : halves) {
      for (int shift = 0; shift < 64; shift += 16) ++tallies[(half >> shift) % kWordValues];
    }
  }
  for (; words > 0; --words, bytes += 2) {
    std::uint16_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    ++tallies[word];
  }
}

// Of `rows` rows, each of `width` bytes.
std::vector<std::uint32_t> talliesOf(const std::uint8_t* row, std::size_t pitch, std::size_t width,
                                     std::int64_t rows, bool areBytes) {
  std::vector<std::uint32_t> words(kWordValues);
  std::vector<std::uint32_t> bytes(256);
  for (; rows > 0; --rows, row += pitch) {
    tallyWords(row, width / 2, words.data());
    if (width % 2 != 0) ++bytes[row[width - 1]];
  }
  if (!areBytes) return words;
  for (std::size_t high = 0; high < 256; ++high) {
    std::uint32_t sum = 0;
    for (std::size_t low = 0; low < 256; ++low) {
      bytes[low] += words[high * 256 + low];
      sum += words[high * 256 + low];
    }
    bytes[high] += sum;
  }
  return bytes;
}

}  // namespace

void addValueCounts(CpuExecutor& /*executor*/, const SampleArray& array, std::uint64_t* counts) {
  const std::size_t size = bytesPerSample(array.type);
  const std::size_t pitch = array.rowLength * size;
  const std::int64_t rows = std::int64_t{array.dims.y} * array.dims.z;
  const auto tableRows = static_cast<std::int64_t>(divideRoundingUp(kBytesPerTable, pitch));
  std::mutex mutex;
  const auto addTables = [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t first = begin * tableRows; first < end * tableRows; first += tableRows) {
      const auto tallies =
          talliesOf(static_cast<const std::uint8_t*>(array.data) + first * pitch, pitch,
                    array.dims.x * size, std::min(tableRows, rows - first), size == 1);
      const std::scoped_lock lock{mutex};
      for (std::size_t value = 0; value < tallies.size(); ++value) counts[value] += tallies[value];
    }
  };
  CpuExecutor::forRanges(divideRoundingUp(rows, tableRows), 1, addTables);
}

}  // namespace isoscope
