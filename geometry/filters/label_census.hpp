#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <vector>

#include "geometry/atomics.hpp"
#include "geometry/executor.hpp"
#include "geometry/filters/label_values.hpp"
#include "geometry/volume_filter.hpp"

// Lists a volume's distinct values in one pass. Threads tally runs of equal samples on their own,
// and seldom add to a hash table, whose tallies are in several copies to spread the atomics.
namespace isoscope::filters {

/// Some samples of one value.
struct Tally {
  std::uint64_t samples;
  /// Their box, both ends included. The upper end is complemented, so that minima widen both.
  std::uint32_t bounds[6];

  ISOSCOPE_HD static Tally none() { return {0, {~0U, ~0U, ~0U, ~0U, ~0U, ~0U}}; }

  ISOSCOPE_HD static Tally ofRun(glm::uvec3 first, std::uint32_t length) {
    return {length, {first.x, first.y, first.z, ~(first.x + length - 1), ~first.y, ~first.z}};
  }

  ISOSCOPE_HD void add(const Tally& other) {
    samples += other.samples;
    for (int side = 0; side < 6; ++side) bounds[side] = std::min(bounds[side], other.bounds[side]);
  }

  SampleBox box() const {
    return {{bounds[0], bounds[1], bounds[2]}, glm::ivec3{~bounds[3], ~bounds[4], ~bounds[5]} + 1};
  }
};

/// Open addressing. Once it has too many values it takes no more.
struct LabelTable {
  static constexpr int kSlotBits = 13;
  static constexpr std::uint32_t kSlots = 1U << kSlotBits;
  static_assert(kSlots >= 2 * kMaxLabels);

  /// The complemented bits of each slot's value, or 0, which would be a NaN. After them comes the
  /// number of values.
  std::uint64_t* keys;
  Tally* tallies;  ///< kSlots for each copy.

  ISOSCOPE_HD bool overflows() const { return atomic::load(keys + kSlots) > kMaxLabels; }

  ISOSCOPE_HD void add(double value, const Tally& tally, int copy) const {
    const double unsignedZero = value + 0.0;
    std::uint64_t key = 0;
    std::memcpy(&key, &unsignedZero, sizeof key);
    const std::uint32_t slot = slotFor(~key);
    if (slot == kSlots) return;
    Tally& shared = tallies[copy * kSlots + slot];
    atomic::add(&shared.samples, tally.samples);
    for (int side = 0; side < 6; ++side) {
      std::uint32_t* bound = shared.bounds + side;
      if (tally.bounds[side] < atomic::load(bound)) atomic::min(bound, tally.bounds[side]);
    }
  }

 private:
  // kSlots after an overflow.
  ISOSCOPE_HD std::uint32_t slotFor(std::uint64_t key) const {
    auto slot =
        static_cast<std::uint32_t>((key ^ key >> 32) * 0x9E3779B97F4A7C15U >> (64 - kSlotBits));
    for (;; slot = (slot + 1) % kSlots) {
      std::uint64_t held = atomic::load(keys + slot);
      if (held == 0) held = atomic::replace(keys + slot, std::uint64_t{0}, key);
      if (held == 0) atomic::add(keys + kSlots, std::uint64_t{1});
      if (held == 0 || held == key) return slot;
      if (overflows()) return kSlots;
    }
  }
};

struct ClearTallies {
  Tally* tallies;

  ISOSCOPE_HD void operator()(std::int64_t index) const { tallies[index] = Tally::none(); }
};

/// Adds all copies to the first.
struct MergeTallies {
  LabelTable table;
  int copies;

  ISOSCOPE_HD void operator()(std::int64_t slot) const {
    if (table.keys[slot] == 0) return;
    Tally sum = Tally::none();
    for (int copy = 0; copy < copies; ++copy) {
      sum.add(table.tallies[std::int64_t{LabelTable::kSlots} * copy + slot]);
    }
    table.tallies[slot] = sum;
  }
};

/// Tallies a tile of one slice.
template <class Tuning, class T>
struct TallyTile {
  Samples<const T> samples;
  glm::ivec3 dims;
  LabelTable table;

  ISOSCOPE_HD void operator()(glm::ivec3 tile) const {
    if (table.overflows()) return;
    const int copy = (tile.x + tile.y + tile.z) % Tuning::kTallyCopies;
    const int left = tile.x * Tuning::kTileWidth;
    const int right = left + std::min(dims.x - left, int{Tuning::kTileWidth});
    const int top = tile.y * Tuning::kTileHeight;
    const int bottom = top + std::min(dims.y - top, int{Tuning::kTileHeight});

    Own owns[Tuning::kOwnTallies];
    for (Own& own : owns) own = {T{}, Tally::none()};
    for (int y = top; y < bottom; ++y) {
      const T* row = &samples[{0, y, tile.z}];
      for (int x = left, end = 0; x < right; x = end) {
        const T value = row[x];
        end = endOfRun(row, x, right);
        if (isMissing(value)) continue;
        Own& own = owns[placeOf(value)];
        if (own.value != value) {
          handIn(own, copy);
          own = {value, Tally::none()};
        }
        own.tally.add(Tally::ofRun({x, y, tile.z}, end - x));
      }
    }
    for (const Own& own : owns) handIn(own, copy);
  }

 private:
  struct Own {
    T value;
    Tally tally;
  };

  ISOSCOPE_HD void handIn(const Own& own, int copy) const {
    if (own.tally.samples != 0) table.add(static_cast<double>(own.value), own.tally, copy);
  }

  ISOSCOPE_HD static std::uint32_t placeOf(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      const int whole = std::fabs(value) < T{1e9} ? static_cast<int>(value) : 0;
      return static_cast<std::uint32_t>(whole) % Tuning::kOwnTallies;
    } else {
      return static_cast<std::uint32_t>(value) % Tuning::kOwnTallies;
    }
  }

  ISOSCOPE_HD static int endOfRun(const T* row, int first, int limit) {
    constexpr int kLeap = 32;  // samples that are compared at once
    const T value = row[first];
    int end = first + 1;
    if constexpr (Tuning::kTileWidth > kLeap) {
      for (; end + kLeap <= limit && row[end + kLeap - 1] == value; end += kLeap) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the loop below passes -0 and 0
        if (std::memcmp(row + end - 1, row + end, kLeap * sizeof(T)) != 0) break;
      }
    }
    while (end < limit && row[end] == value) ++end;
    return end;
  }
};

template <Executor E, class Tuning>
class LabelCensus {
  static constexpr std::size_t kSlots = LabelTable::kSlots;

 public:
  std::optional<std::vector<Label>> operator()(const SampleArray& array, const VolumeInfo& info,
                                               const Progress& progress) {
    keys_.reset(kSlots + 1, "listing labels");
    tallies_.reset(kSlots * Tuning::kTallyCopies, "listing labels");
    const LabelTable table{keys_.data(), tallies_.data()};
    E::zero(table.keys, keys_.size() * sizeof *table.keys);
    E::forEachIndex("clear tallies", std::ssize(tallies_), ClearTallies{table.tallies}, progress);

    const glm::ivec3 tiles{divideRoundingUp(array.dims.x, Tuning::kTileWidth),
                           divideRoundingUp(array.dims.y, Tuning::kTileHeight), array.dims.z};
    visitSampleType(array.type, [&]<class T>(T) {
      E::forEach("tally labels", tiles,
                 TallyTile<Tuning, T>{array.as<const T>(), array.dims, table}, progress);
    });
    E::forEachIndex("merge tallies", kSlots, MergeTallies{table, Tuning::kTallyCopies}, progress);
    return fetchLabels(info);
  }

 private:
  std::optional<std::vector<Label>> fetchLabels(const VolumeInfo& info) const {
    std::vector<std::uint64_t> keys(kSlots + 1);
    std::vector<Tally> tallies(kSlots);
    E::copy(keys.data(), keys_.data(), keys.size() * sizeof(std::uint64_t));
    E::copy(tallies.data(), tallies_.data(), tallies.size() * sizeof(Tally));
    E::finish();
    if (keys.back() > kMaxLabels) return std::nullopt;

    std::vector<Label> labels;
    for (std::size_t slot = 0; slot < kSlots; ++slot) {
      if (keys[slot] == 0) continue;
      const auto label = labelOf(std::bit_cast<double>(~keys[slot]), info);
      if (!label) return std::nullopt;
      labels.push_back({*label, tallies[slot].samples, tallies[slot].box()});
    }
    std::ranges::sort(labels, {}, &Label::value);
    return labels;
  }

  typename E::template Buffer<std::uint64_t> keys_;
  typename E::template Buffer<Tally> tallies_;
};

}  // namespace isoscope::filters
