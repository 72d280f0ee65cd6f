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

  /// The three edges take each step together, so that a GPU waits for memory once and not thrice.
  ISOSCOPE_HD void insertEdgesOf(SortedCorners corners) const {
    const std::uint32_t lows[3] = {corners.low, corners.low, corners.middle};
    const std::uint32_t highs[3] = {corners.middle, corners.high, corners.high};
    std::uint32_t held[3] = {0, 0, 0};
    for (std::uint32_t probe = 0; probe < EdgeBucket::kSlots; ++probe) {
      const auto slotOf = [&](int edge) {
        const std::uint32_t start = highs[edge] * 0x9E3779B9U >> 29;
        return buckets[lows[edge]].neighbours + (start + probe) % EdgeBucket::kSlots;
      };
      for (int edge = 0; edge < 3; ++edge) {
        if (held[edge] != highs[edge]) held[edge] = atomic::peek(slotOf(edge));
      }
      for (int edge = 0; edge < 3; ++edge) {
        if (held[edge] == 0) held[edge] = atomic::replace(slotOf(edge), 0U, highs[edge]);
      }
      for (int edge = 0; edge < 3; ++edge) held[edge] = held[edge] == 0 ? highs[edge] : held[edge];
      if (held[0] == highs[0] && held[1] == highs[1] && held[2] == highs[2]) return;
    }
    for (int edge = 0; edge < 3; ++edge) {
      if (held[edge] != highs[edge]) spill(edgeKey(lows[edge], highs[edge]));
    }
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

struct InsertEdges {
  const Triangle* triangles;
  EdgeSet edges;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Triangle triangle = triangles[index];
    if (isCollapsed(triangle)) return;
    const SortedCorners corners = SortedCorners::of(triangle);
    atomic::store(edges.isTop + corners.high, 1U);
    edges.insertEdgesOf(corners);
  }
};

}  // namespace isoscope::pieces
