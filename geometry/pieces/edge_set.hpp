#pragma once

#include "geometry/atomics.hpp"
#include "geometry/pieces/mesh_job.hpp"

// The distinct edges of a mesh. Each vertex has a bucket for its higher neighbours, so triangles
// that are close in the mesh work on memory that is close. What a bucket cannot hold spills into a
// hash table. Where an edge ends up depends on the threads; how many there are does not.
namespace isoscope::pieces {

/// 0 is an empty slot, as no vertex has that for a higher neighbour.
struct alignas(32) EdgeBucket {
  static constexpr std::uint32_t kSlots = 8;
  std::uint32_t neighbours[kSlots];
};

/// All of it starts as zeros.
struct EdgeSet {
  EdgeBucket* buckets;
  /// Nonzero for a triangle's highest corner. The other two have something in their buckets.
  std::uint32_t* isTop;
  /// `spillSlots` keys, and then a word that is nonzero if one found no room.
  std::uint64_t* spilt;
  /// A power of two.
  std::uint64_t spillSlots;
  std::uint64_t maxProbes;

  ISOSCOPE_HD void insert(std::uint32_t low, std::uint32_t high) const {
    const std::uint32_t start = high * 0x9E3779B9U >> 29;
    for (std::uint32_t probe = 0; probe < EdgeBucket::kSlots; ++probe) {
      std::uint32_t* slot = buckets[low].neighbours + (start + probe) % EdgeBucket::kSlots;
      const std::uint32_t held = atomic::replace(slot, 0U, high);
      if (held == 0 || held == high) return;
    }
    spill(edgeKey(low, high));
  }

  /// While edges are being inserted, it may miss one that is there.
  ISOSCOPE_HD bool isInBucket(std::uint32_t low, std::uint32_t high) const {
    bool found = false;
#ifdef __CUDA_ARCH__
    const EdgeBucket bucket = buckets[low];  // in two loads
    for (const std::uint32_t neighbour : bucket.neighbours) found |= neighbour == high;
#else
    for (std::uint32_t& slot : buckets[low].neighbours) found |= atomic::peek(&slot) == high;
#endif
    return found;
  }

  ISOSCOPE_HD std::uint32_t edgesInBucket(std::int64_t vertex) const {
    const EdgeBucket bucket = buckets[vertex];
    std::uint32_t edges = 0;
    for (const std::uint32_t neighbour : bucket.neighbours) edges += neighbour != 0 ? 1 : 0;
    return edges;
  }

 private:
  // Whether the slot holds the value afterwards.
  ISOSCOPE_HD static bool claim(std::uint64_t* slot, std::uint64_t value) {
    std::uint64_t held = atomic::peek(slot);
    if (held == 0) held = atomic::replace(slot, std::uint64_t{0}, value);
    return held == 0 || held == value;
  }

  ISOSCOPE_HD void spill(std::uint64_t key) const {
    std::uint64_t* isFull = spilt + spillSlots;
    if (atomic::load(isFull) != 0) return;
    const std::uint64_t start = scrambled(key);
    for (std::uint64_t probe = 0; probe < maxProbes; ++probe) {
      if (claim(spilt + ((start + probe) & (spillSlots - 1)), key)) return;
    }
    atomic::store(isFull, std::uint64_t{1});
  }
};

/// Inserts the sides of a triangle that run to a higher vertex or, in a second pass, to a lower
/// one. Away from a rim the second finds every edge there, and only has to read.
template <bool IsRising>
struct InsertEdges {
  const Triangle* triangles;
  EdgeSet edges;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Triangle triangle = triangles[index];
    if (isCollapsed(triangle)) return;
    const auto [low, middle, high] = SortedCorners::of(triangle);
    if (IsRising) atomic::store(edges.isTop + high, 1U);
    // The sides by way of the middle run one way, and the third runs back.
    const auto [a, b, c] = triangle.corners;
    const bool risesTwice = ((a < b) != (b < c)) == (c < a);
    const bool takesTwo = risesTwice == IsRising;
    add(low, takesTwo ? middle : high);
    if (takesTwo) add(middle, high);
  }

 private:
  ISOSCOPE_HD void add(std::uint32_t low, std::uint32_t high) const {
    if (IsRising || !edges.isInBucket(low, high)) edges.insert(low, high);
  }
};

}  // namespace isoscope::pieces
