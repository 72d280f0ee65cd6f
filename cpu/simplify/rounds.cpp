// There is no heap. Each round takes the vertices with the cheapest edges and deals them to cells
// of space, which work through theirs in parallel, in the order of cost. A collapse that would
// touch another cell's vertex waits for a shifted grid, and failing that for one thread. So no
// result depends on the threads.
#include "cpu/simplify/rounds.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "cpu/simplify/cells.hpp"
#include "cpu/simplify/collapse.hpp"
#include "cpu/simplify/shell_volumes.hpp"

namespace isoscope::simplifying {
namespace {

constexpr ShapeLimits kStrict{.turn = 0.3, .fold = -0.8, .slimness = 0.03, .insists = false};
// For when nothing else is left to collapse.
constexpr ShapeLimits kLenient{.turn = 0.05, .fold = -0.97, .slimness = 0.003, .insists = true};

// Of the vertices, how many a round tries. More would stray from the order of cost.
constexpr double kLargestRound = 0.35;
constexpr double kSmallestRound = 0.02;

// Ranks are costs whose last bits are replaced by a hash, which spreads equal ones over the mesh.
constexpr std::uint32_t kTieBits = 0xFFF;

// How much one collapse may change the volume. A coarse mesh cannot help changing it more.
double volumeSlack(std::int64_t triangles) {
  constexpr double kCube = Surface::kSize * Surface::kSize * Surface::kSize;
  return kCube * std::max(1e-6, 0.03 / static_cast<double>(triangles));
}

using Vertices = std::vector<std::uint32_t>;

/// The items for which `keeps` holds, in order.
template <class Predicate>
Vertices filtered(const Vertices& items, Predicate keeps) {
  constexpr std::int64_t kPiece = 1 << 15;
  std::vector<Vertices> pieces(divideRoundingUp(std::ssize(items), kPiece));
  CpuExecutor::forRanges(std::ssize(pieces), 1, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t piece = begin; piece < end; ++piece) {
      Vertices own(std::min(kPiece, std::ssize(items) - piece * kPiece));
      std::size_t count = 0;
      for (const std::uint32_t item : std::span{items}.subspan(piece * kPiece, own.size())) {
        own[count] = item;
        count += keeps(item) ? 1 : 0;
      }
      own.resize(count);
      pieces[piece] = std::move(own);
    }
  });
  Vertices result;
  for (const Vertices& piece : pieces) result.insert(result.end(), piece.begin(), piece.end());
  return result;
}

class Rounds {
 public:
  Rounds(Surface& surface, std::int64_t target, Progress& progress)
      : surface_(surface),
        progress_(progress),
        target_(target),
        shellVolumes_(shellVolumesOf(surface)),
        costs_(surface.nodes.size(), "simplifying") {
    const auto isThere = [](const Face& face) { return face.corners[0] != kNone; };
    excess_ = firstExcess_ = std::ranges::count_if(surface.faces, isThere) - target;
    alive_.resize(costs_.size());
    std::iota(alive_.begin(), alive_.end(), 0);
  }

  void run(const ShapeLimits& limits) {
    if (excess_ <= 0) return;
    limits_ = limits;
    inParallel(alive_.size(), progress_, [&](std::uint32_t index) { appraise(alive_[index]); });
    while (excess_ > 0) {
      progress_.advance(1 - static_cast<double>(excess_) / static_cast<double>(firstExcess_));
      limits_.volume = volumeSlack(target_ + excess_);
      Vertices chosen = chooseCheapest();
      if (chosen.empty()) return;
      // Threads cannot stop at the target, so they only get what cannot pass it.
      if (2 * std::ssize(chosen) <= excess_) {
        const int level = Cells::levelFor(alive_.size());
        chosen = workThrough(chosen, {level, 0});
        chosen = workThrough(chosen, {level, 1 << (level - 1)});
      }
      workThrough(chosen, {});
    }
  }

 private:
  static constexpr int kPutOff = -1;
  static constexpr float kGone = -1;  // in place of a cost

  struct Share {
    /// Rank and vertex. Those that were put off are left in it.
    std::vector<std::uint64_t> queue;
    std::int64_t removed = 0;
  };

  void appraise(std::uint32_t vertex) {
    Node& node = surface_.nodes[vertex];
    float least = node.edge == kNone || node.locked ? kGone : kNever;
    Fan fan;
    if (least == kNever && surface_.gather(vertex, fan)) {
      for (const std::uint32_t neighbour : fan.ring()) {
        least = std::min(least, costOf(surface_, node, surface_.nodes[neighbour]).cost);
      }
    }
    costs_[vertex] = least;
    node.refused = least == kNever;
  }

  bool isOpenToOffers(std::uint32_t vertex) const {
    return costs_[vertex] != kGone && costs_[vertex] != kNever;
  }

  // Those of kNever and kGone are above all others.
  std::uint32_t rankOf(std::uint32_t vertex) const {
    return (std::bit_cast<std::uint32_t>(costs_[vertex]) & ~kTieBits) | vertex * 0x9E3779B9U >> 20;
  }

  // Sets the round's threshold from a sample.
  Vertices chooseCheapest() {
    constexpr std::size_t kSample = 4096;
    alive_ = filtered(alive_, [&](std::uint32_t vertex) { return costs_[vertex] != kGone; });
    const Vertices open =
        filtered(alive_, [&](std::uint32_t vertex) { return isOpenToOffers(vertex); });
    if (open.empty()) return {};
    std::vector<std::uint32_t> ranks(std::min(open.size(), kSample));
    for (std::size_t index = 0; index < ranks.size(); ++index) {
      ranks[index] = rankOf(open[index * open.size() / ranks.size()]);
    }
    const double needed = 0.45 * static_cast<double>(excess_) / static_cast<double>(open.size());
    const double share = std::clamp(needed, kSmallestRound, kLargestRound);
    const auto last = ranks.begin() + static_cast<int>(share * static_cast<double>(ranks.size()));
    std::ranges::nth_element(ranks, last);
    threshold_ = std::bit_cast<float>(*last | kTieBits);
    return filtered(open, [&](std::uint32_t vertex) { return rankOf(vertex) <= *last; });
  }

  // Returns those that were put off.
  Vertices workThrough(const Vertices& chosen, Cells cells) {
    Vertices places(chosen.size());
    inParallel(chosen.size(), progress_, [&](std::uint32_t index) {
      places[index] = cells.of(surface_.nodes[chosen[index]]);
    });
    std::vector<Share> shares(cells.count());
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      shares[places[index]].queue.push_back(std::uint64_t{rankOf(chosen[index])} << 32 |
                                            chosen[index]);
    }
    std::erase_if(shares, [](const Share& share) { return share.queue.empty(); });
    CpuExecutor::forRanges(std::ssize(shares), 1, [&](std::int64_t begin, std::int64_t end) {
      for (; begin < end; ++begin) workThrough(shares[begin], cells);
    });
    Vertices putOff;
    for (const Share& share : shares) {
      excess_ -= share.removed;
      for (const std::uint64_t entry : share.queue) putOff.push_back(entry & kNone);
    }
    return putOff;
  }

  void workThrough(Share& share, Cells cells) {
    std::vector<std::uint64_t> queue = std::exchange(share.queue, {});
    std::ranges::sort(queue);
    std::int64_t removed = 0;
    for (std::size_t index = 0; index < queue.size() && removed < excess_; ++index) {
      const std::uint64_t entry = queue[index];
      prefetch(std::span{queue}.subspan(index));
      progress_.throwIfCancelled();
      const int outcome = collapseAt(entry & kNone, cells);
      if (outcome == kPutOff) {
        share.queue.push_back(entry);
      } else {
        removed += outcome;
      }
    }
    share.removed = removed;
  }

  // Walking a fan is a chain of cache misses, so it starts some turns ahead, a link each turn. It
  // reads only the triangles of the queue's vertices, which no other cell writes.
  [[gnu::always_inline]] void prefetch(std::span<const std::uint64_t> queue) const {
    constexpr std::size_t kLinks = 3;
    if (queue.size() <= kLinks + 2) return;
    __builtin_prefetch(&surface_.nodes[queue[kLinks + 2] & kNone]);
    __builtin_prefetch(&costs_[queue[kLinks + 2] & kNone]);
    for (std::size_t links = 0; links <= kLinks; ++links) {
      HalfEdge left = surface_.nodes[queue[kLinks + 1 - links] & kNone].edge;
      HalfEdge right = left;
      for (std::size_t link = 0; link < links && left != kNone && right != kNone; ++link) {
        if (link + 1 == links) {
          __builtin_prefetch(&surface_.nodes[surface_.originOf(previousOf(left))]);
          __builtin_prefetch(&surface_.nodes[surface_.originOf(nextOf(right))]);
        }
        left = surface_.twinOf(previousOf(left));
        right = surface_.twinOf(right) == kNone ? kNone : nextOf(surface_.twinOf(right));
      }
      if (left != kNone) __builtin_prefetch(&surface_.faces[faceOf(left)]);
      if (right != kNone) __builtin_prefetch(&surface_.faces[faceOf(right)]);
    }
  }

  bool liesInOneCell(std::uint32_t vertex, const Fan& fan, Cells cells) const {
    const std::uint32_t cell = cells.of(surface_.nodes[vertex]);
    return std::ranges::all_of(fan.ring(), [&](std::uint32_t neighbour) {
      return cells.of(surface_.nodes[neighbour]) == cell;
    });
  }

  // Tries the vertex's edges up to the threshold. Returns how many triangles went, or kPutOff.
  int collapseAt(std::uint32_t vertex, Cells cells) {
    if (!isOpenToOffers(vertex)) return 0;
    Node& node = surface_.nodes[vertex];
    Fan fan;
    if (!surface_.gather(vertex, fan)) {
      appraise(vertex);
      return 0;
    }
    if (!liesInOneCell(vertex, fan, cells)) return kPutOff;

    EdgeCost edges[Fan::kMaxValence];
    for (int index = 0; index < fan.valence; ++index) {
      edges[index] = costOf(surface_, node, surface_.nodes[fan.neighbours[index]]);
      if (node.refused && edges[index].cost < costs_[vertex]) edges[index].cost = kNever;
    }
    while (true) {
      EdgeCost* cheapest =
          std::ranges::min_element(edges, edges + fan.valence, {}, &EdgeCost::cost);
      costs_[vertex] = cheapest->cost;
      node.refused = node.refused || cheapest->cost == kNever;
      if (cheapest->cost > threshold_) return 0;
      const int outcome = merge(vertex, fan, fan.neighbours[cheapest - edges], *cheapest, cells);
      if (outcome != 0) return outcome;
      cheapest->cost = kNever;
      node.refused = true;
    }
  }

  int merge(std::uint32_t vertex, const Fan& fan, std::uint32_t partner, EdgeCost edge,
            Cells cells) {
    Fan partnerFan;
    if (!surface_.gather(partner, partnerFan)) return 0;
    if (!liesInOneCell(partner, partnerFan, cells)) return kPutOff;
    // What the whole mesh would not notice can turn a small or thin shell inside out.
    ShapeLimits limits = limits_;
    limits.volume = std::min(limits.volume, 0.01 * shellVolumes_[vertex]);
    const int removed = Collapse{surface_, vertex, fan, partner, partnerFan}.attempt(edge, limits);
    if (removed == 0) return 0;

    // Merging raises costs, so the neighbours' may stay as they are until their turn. But what they
    // were refused may now be possible.
    for (const auto ring : {fan.ring(), partnerFan.ring()}) {
      for (const std::uint32_t neighbour : ring) {
        if (!std::exchange(surface_.nodes[neighbour].refused, false)) continue;
        costs_[neighbour] = std::min(costs_[neighbour], edge.cost);
      }
    }
    costs_[partner] = kGone;
    appraise(vertex);
    return removed;
  }

  Surface& surface_;
  Progress& progress_;
  std::int64_t target_;
  HostArray<float> shellVolumes_;
  HostArray<float> costs_;  // of each vertex's cheapest untried edge, when it was last looked at
  Vertices alive_;
  std::int64_t firstExcess_ = 0;
  std::int64_t excess_ = 0;  // triangles
  float threshold_ = 0;
  ShapeLimits limits_ = kStrict;
};

}  // namespace

void collapseDownTo(Surface& surface, std::int64_t target, Progress& progress) {
  Rounds rounds{surface, target, progress};
  rounds.run(kStrict);
  rounds.run(kLenient);
}

}  // namespace isoscope::simplifying
