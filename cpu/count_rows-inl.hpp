// Counts each row's vertices and triangles from its bits, a vector of words at a time.
#if defined(ISOSCOPE_COUNT_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_COUNT_ROWS
#undef ISOSCOPE_COUNT_ROWS
#else
#define ISOSCOPE_COUNT_ROWS
#endif

#include <algorithm>
#include <array>
#include <utility>

#include "cpu/cell_row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

using WordTag = hn::CappedTag<Word, RowJob::kSpareWords>;
using Words = hn::Vec<WordTag>;

// A tally counts bits in the narrowest lanes, where that is cheapest, and is widened once.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Words tally(Words words) { return hn::PopulationCount(words); }
HWY_INLINE Words totalOf(Words tallies) { return tallies; }
#else
using TallyTag = hn::Repartition<std::uint8_t, WordTag>;
HWY_INLINE auto tally(Words words) { return hn::PopulationCount(hn::BitCast(TallyTag{}, words)); }
HWY_INLINE Words totalOf(hn::Vec<TallyTag> tallies) { return hn::SumsOf8(tallies); }
#endif

/// UsableCells::at for each word of a vector, and nothing for those beyond the row.
struct UsableLanes {
  std::array<std::array<Word, RowJob::kSpareWords>, 3> edges;
  std::array<Word, RowJob::kSpareWords> cells;

  HWY_NOINLINE static UsableLanes at(const RowJob& job, int firstWord, int y, int z) {
    UsableLanes lanes{};
    const CellRow row{job, y, z};
    const int count = std::min(static_cast<int>(hn::Lanes(WordTag{})), row.words() - firstWord);
    for (int lane = 0; lane < count; ++lane) {
      const auto usable = row.usable(firstWord + lane);
      for (int axis = 0; axis < 3; ++axis) lanes.edges[axis][lane] = usable.edges[axis];
      lanes.cells[lane] = usable.cells;
    }
    return lanes;
  }
};

/// CornerPlanes::triangleCount, lane by lane. `c(corner)` gives a plane.
template <class Planes>
HWY_INLINE Words triangleCounts(Planes c, Words cells) {
  const auto face = [&](int first, int across, int up) HWY_ATTR {
    return hn::And(hn::And(c(first), c(first + across)),
                   hn::And(c(first + up), c(first + across + up)));
  };
  const auto faces = [&](int axis, int across, int up) HWY_ATTR {
    return tally(hn::And(cells, hn::Or(face(0, across, up), face(axis, across, up))));
  };
  const auto differ = [&](int one, int other) HWY_ATTR { return hn::Xor(c(one), c(other)); };
  const Words endsDiffer =
      hn::Or(hn::Or(differ(0, 7), differ(1, 6)), hn::Or(differ(2, 5), differ(3, 4)));
  const Words threeOfFour = hn::Or(hn::And(hn::And(c(0), c(1)), differ(2, 3)),
                                   hn::And(hn::And(c(2), c(3)), differ(0, 1)));
  const auto split = tally(hn::AndNot(endsDiffer, hn::And(cells, threeOfFour)));
  const auto pairs = hn::Add(hn::Add(faces(1, 2, 4), faces(2, 1, 4)),
                             hn::Add(faces(4, 1, 2), hn::Add(split, split)));
  auto corners = tally(hn::And(cells, c(0)));
  HWY_UNROLL(7)
  for (int corner = 1; corner < 8; ++corner)
    corners = hn::Add(corners, tally(hn::And(cells, c(corner))));
  return totalOf(hn::Sub(corners, hn::Add(pairs, pairs)));
}

/// `usableAt(word)` points to the UsableLanes that start there.
template <class UsableAt>
HWY_INLINE void countRow(const RowJob& job, const CellRow& row, UsableAt usableAt) {
  const WordTag tag;
  // Two sums share each lane, in its halves.
  Words alongXAndY = hn::Zero(tag);
  Words alongZAndTriangles = hn::Zero(tag);
  Word busy = 0;
  for (int word = 0; word < row.words(); word += static_cast<int>(hn::Lanes(tag))) {
    const auto plane = [&](int corner) HWY_ATTR {
      const Word* bits = row.bits(corner >> 1) + word;
      const Words own = hn::LoadU(tag, bits);
      if ((corner & 1) == 0) return own;
      return hn::Or(hn::ShiftRight<1>(own), hn::ShiftLeft<kBits - 1>(hn::LoadU(tag, bits + 1)));
    };
    Words mixed = hn::Zero(tag);
    HWY_UNROLL(7)
    for (int corner = 1; corner < 8; ++corner)
      mixed = hn::Or(mixed, hn::Xor(plane(0), plane(corner)));
    const auto idle = hn::Eq(mixed, hn::Zero(tag));
    if (hn::AllTrue(tag, idle)) continue;
    busy |= bitsOf(tag, hn::Not(idle)) << word % 32;

    const UsableLanes& usable = *usableAt(word);
    const auto edges = [&](int axis) HWY_ATTR {
      const Words crossing = hn::Xor(plane(0), plane(1 << axis));
      return totalOf(tally(hn::And(crossing, hn::LoadU(tag, usable.edges[axis].data()))));
    };
    const Words triangles =
        triangleCounts(plane, hn::And(mixed, hn::LoadU(tag, usable.cells.data())));
    alongXAndY = hn::Add(alongXAndY, hn::Or(edges(0), hn::ShiftLeft<32>(edges(1))));
    alongZAndTriangles =
        hn::Add(alongZAndTriangles, hn::Or(edges(2), hn::ShiftLeft<32>(triangles)));
  }
  const Word xy = hn::GetLane(hn::SumOfLanes(tag, alongXAndY));
  const Word zAndTriangles = hn::GetLane(hn::SumOfLanes(tag, alongZAndTriangles));
  const auto yStart = static_cast<std::uint32_t>(xy);
  const auto zStart = yStart + static_cast<std::uint32_t>(xy >> 32);
  job.summaries[row.row()] = {yStart, zStart, static_cast<std::uint32_t>(busy)};
  job.firsts[row.row()] = {zStart + static_cast<std::uint32_t>(zAndTriangles), zAndTriangles >> 32};
}

inline void countRows(const RowJob& shared, RowRun run) {
  const RowJob job = shared;  // a local copy, which the stores below cannot alias
  const auto lanes = static_cast<int>(hn::Lanes(WordTag{}));
  const int lastVector = (job.usable.wordDims().x - 1) / lanes * lanes;
  // Away from missing samples and the last row, these two are all that there is.
  const UsableLanes inner = UsableLanes::at(shared, 0, run.firstY, run.z);
  const UsableLanes last = UsableLanes::at(shared, lastVector, run.firstY, run.z);
  UsableLanes unusual;
  for (int y = run.firstY; y < run.endY; ++y) {
    const bool usual = job.usable.complete == nullptr && y + 1 < job.lattice.dims.y;
    countRow(job, CellRow{job, y, run.z}, [&](int word) HWY_ATTR {
      if (usual) return word == lastVector ? &last : &inner;
      unusual = UsableLanes::at(shared, word, y, run.z);
      return &std::as_const(unusual);
    });
  }
}

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
