#pragma once

#include "geometry/pieces/shell_labels.hpp"

// Sums a term of each vertex or triangle by shell. A `Term` has:
//
//   Sum                 integers, so that order does not matter, with + and addAtomically(target)
//   shellOf(index)      or kNoShell to leave the item out
//   frameOf(shell)      what the items of a shell have in common
//   of(index, frame)    the item's Sum
//
// A thread sums a run of items in registers, and adds to memory only when the shell changes. The
// sums are kept in several copies, so that the threads of a large shell do not queue at one.
namespace isoscope::pieces {

template <class Term>
struct TallyRuns {
  using Sum = typename Term::Sum;
  /// This many threads take turns over a tile of items, and so share its cache lines.
  static constexpr int kThreadsPerTile = 8;
  static constexpr int kTile = 32 * kThreadsPerTile;

  Term term;
  std::int64_t items;
  Sum* sums;
  std::uint32_t shells;
  std::uint32_t copies;

  ISOSCOPE_HD void operator()(std::int64_t thread) const {
    Sum* copy = sums + std::size_t{static_cast<std::uint32_t>(thread) % copies} * shells;
    const std::int64_t tile = thread / kThreadsPerTile * kTile;
    const std::int64_t end = std::min(items, tile + kTile);
    std::uint32_t current = kNoShell;
    decltype(term.frameOf(0)) frame{};
    Sum sum{};
    for (std::int64_t item = tile + thread % kThreadsPerTile; item < end; item += kThreadsPerTile) {
      const std::uint32_t shell = term.shellOf(item);
      if (shell == kNoShell) continue;
      if (shell != current) {
        if (current != kNoShell) sum.addAtomically(copy[current]);
        current = shell;
        frame = term.frameOf(shell);
        sum = {};
      }
      sum = sum + term.of(item, frame);
    }
    if (current != kNoShell) sum.addAtomically(copy[current]);
  }
};

template <class Sum>
struct FoldCopies {
  Sum* sums;
  std::size_t shells;
  std::uint32_t copies;

  ISOSCOPE_HD void operator()(std::int64_t shell) const {
    Sum sum = sums[shell];
    for (std::uint32_t copy = 1; copy < copies; ++copy) sum = sum + sums[copy * shells + shell];
    sums[shell] = sum;
  }
};

/// Leaves each shell's sum at the start of `sums`. There is at least one shell.
template <Executor E, class Term, class Buffer>
void tallyByShell(const MeshJob<E>& job, const Term& term, std::uint64_t items,
                  std::uint32_t shells, Buffer& sums) {
  using Runs = TallyRuns<Term>;
  const auto copies =
      static_cast<std::uint32_t>(std::clamp<std::uint64_t>(items / 16 / shells, 1, 32));
  job.resetToZero(sums, std::size_t{copies} * shells, "measuring the mesh's pieces");
  job.forEach("tally shells",
              divideRoundingUp<std::uint64_t>(items, Runs::kTile) * Runs::kThreadsPerTile,
              Runs{term, static_cast<std::int64_t>(items), sums.data(), shells, copies});
  job.forEach("fold tallies", shells, FoldCopies<typename Term::Sum>{sums.data(), shells, copies});
}

}  // namespace isoscope::pieces
