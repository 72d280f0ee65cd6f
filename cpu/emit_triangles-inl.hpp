// Writes the triangles of a run of rows.
#if defined(ISOSCOPE_EMIT_TRIANGLES) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_EMIT_TRIANGLES
#undef ISOSCOPE_EMIT_TRIANGLES
#else
#define ISOSCOPE_EMIT_TRIANGLES
#endif

#include "cpu/cell_recipes.hpp"
#include "cpu/cell_row-inl.hpp"
#include "cpu/stream_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

/// The next vertex on each line of edges.
using LineCounters = std::array<std::uint32_t, kEdgeLines>;

HWY_INLINE LineCounters firstVertices(const RowJob& job, const CellRow& cells) {
  LineCounters counters;
  HWY_UNROLL(8)
  for (int line = 0; line < kEdgeLines; ++line) {
    const std::int64_t row = cells.row(startOfEdge(kNearEdges[line]) >> 1);
    const std::array<std::uint32_t, 3> starts{0, job.summaries[row].yStart,
                                              job.summaries[row].zStart};
    counters[line] =
        static_cast<std::uint32_t>(job.firsts[row].vertices) + starts[axisOfEdge(kNearEdges[line])];
  }
  return counters;
}

HWY_INLINE std::uint32_t* writeCell(const CellRecipe& recipe, const LineCounters& counters,
                                    std::uint32_t* corners) {
  for (std::uint32_t corner = 0; corner < recipe.cornerCount; corner += 3) {
    for (std::uint32_t index = corner; index < corner + 3; ++index) {
      corners[index] = counters[recipe.lines[index]] + recipe.offsets[index];
    }
  }
  return corners + recipe.cornerCount;
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
/// Walks along a row's mixed cells. With the counters in one vector, a cell takes no branch.
class CellWalk {
  using Tag = hn::FixedTag<std::uint32_t, kEdgeLines>;

 public:
  HWY_INLINE explicit CellWalk(const LineCounters& firsts)
      : counters_(hn::LoadU(Tag{}, firsts.data())) {}

  /// Writes the next cell's triangles, and returns their end. It needs room for 16 corners.
  HWY_INLINE std::uint32_t* pass(const CellRecipe& recipe, std::uint32_t* corners) {
    for (int half = 0; half < 16; half += 8) {
      const auto lines = hn::IndicesFromVec(Tag{}, widened(&recipe.lines[half]));
      hn::StoreU(hn::Add(hn::TableLookupLanes(counters_, lines), widened(&recipe.offsets[half])),
                 Tag{}, corners + half);
    }
    counters_ = hn::Add(counters_, widened(recipe.steps.data()));
    return corners + recipe.cornerCount;
  }

 private:
  HWY_INLINE static hn::Vec<Tag> widened(const std::uint8_t* bytes) {
    return hn::PromoteTo(Tag{}, hn::LoadU(hn::Rebind<std::uint8_t, Tag>{}, bytes));
  }

  hn::Vec<Tag> counters_;
};
#else
class CellWalk {
 public:
  HWY_INLINE explicit CellWalk(const LineCounters& firsts) : counters_(firsts) {}

  HWY_INLINE std::uint32_t* pass(const CellRecipe& recipe, std::uint32_t* corners) {
    corners = writeCell(recipe, counters_, corners);
    for (int line = 0; line < kEdgeLines; ++line) counters_[line] += recipe.steps[line];
    return corners;
  }

 private:
  LineCounters counters_;
};
#endif

/// Writes the triangles of a row's next busy word, and returns their end.
HWY_INLINE std::uint32_t* writeCells(const CellRow& cells, int word, const CellRecipes& recipes,
                                     CellWalk& walk, std::uint32_t* corners) {
  const auto planes = cells.planes(word);
  const Word cut = planes.mixed() & cells.usable(word).cells;
  // All cells but the last have both ends of their x edges in the same words.
  for (Word left = cut & lowBits<Word>(kBits - 1); left != 0; left &= left - 1) {
    const int bit = std::countr_zero(left);
    Word high = 0;
    for (int side = 3; side >= 0; --side) high = 4 * high + (planes.corners[2 * side] >> bit & 3);
    corners = walk.pass(recipes[high], corners);
  }
  if (cut >> (kBits - 1) == 0) return corners;
  return walk.pass(recipes[cells.planes(word).caseAt(kBits - 1)], corners);
}

/// The same for a word of a lattice with missing samples, where not every crossing has a vertex.
HWY_NOINLINE inline std::uint32_t* writeCellsBesideMissing(const CellRow& cells, int word,
                                                           const CellRecipes& recipes,
                                                           LineCounters& counters,
                                                           std::uint32_t* corners) {
  const auto planes = cells.planes(word);
  std::array<EdgesAndCells<Word>, 4> usable;
  for (int side = 0; side < 4; ++side) usable[side] = cells.usableOfSide(word, side);
  std::array<Word, kEdgeLines> vertices;
  for (int line = 0; line < kEdgeLines; ++line) {
    const int start = startOfEdge(kNearEdges[line]);
    const int axis = axisOfEdge(kNearEdges[line]);
    vertices[line] = planes.crossing(start, axis) & usable[start >> 1].edges[axis];
  }
  const auto countersAt = [&](int bit) HWY_ATTR {
    LineCounters result = counters;
    for (int line = 0; line < kEdgeLines; ++line) {
      result[line] += countBits(vertices[line] & lowBits<Word>(bit));
    }
    return result;
  };
  for (Word left = planes.mixed() & usable[0].cells; left != 0; left &= left - 1) {
    const int bit = std::countr_zero(left);
    corners = writeCell(recipes[planes.caseAt(bit)], countersAt(bit), corners);
  }
  counters = countersAt(kBits);
  return corners;
}

/// `triangles` is the run's first.
inline void emitTriangles(const RowJob& job, RowRun run, Triangle* triangles) {
  const CellRecipes& recipes =
      job.level.insideIsHigh ? kRecipesWithHighInside : kRecipesWithLowInside;
  StreamWriter<std::uint32_t, std::size_t{16} * kBits> writer{triangles->corners};
  for (int y = run.firstY; y < run.endY; ++y) {
    const std::int64_t row = job.rowAt(y, run.z);
    if (job.firsts[row].triangles == job.firsts[row + 1].triangles) continue;
    const CellRow cells{job, y, run.z};
    LineCounters counters = firstVertices(job, cells);
    if (job.usable.complete != nullptr) {
      cells.forBusyWords([&](int word) HWY_ATTR {
        writer.keepUpTo(writeCellsBesideMissing(cells, word, recipes, counters, writer.room()));
      });
    } else {
      CellWalk walk{counters};
      cells.forBusyWords([&](int word) HWY_ATTR {
        writer.keepUpTo(writeCells(cells, word, recipes, walk, writer.room()));
      });
    }
  }
  writer.finish();
}

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
