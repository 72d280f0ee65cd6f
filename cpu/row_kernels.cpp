// Highway compiles this file once per instruction set. The bit logic gains from that too: the
// baseline has no instruction to count bits.
#include "cpu/row_kernels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "geometry/cases.hpp"
#include "geometry/vertex_placer.hpp"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS HWY_SSSE3  // too few processors stop there to pay for its build time
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/row_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;
constexpr int kBits = kWordBits<Word>;

glm::ivec3 firstPointOf(const RowJob& job, std::int64_t row) {
  return {0, row % job.lattice.dims.y, row / job.lattice.dims.y};
}

// Which of 64 consecutive samples are below `threshold`.
template <class T>
HWY_INLINE Word samplesBelow(const T* samples, T threshold, bool& metMissing) {
  const hn::CappedTag<T, kBits> tag;
  const auto limit = hn::Set(tag, threshold);
  Word below = 0;
  auto missing = hn::FirstN(tag, 0);
  for (std::size_t lane = 0; lane < kBits; lane += hn::Lanes(tag)) {
    const auto values = hn::LoadU(tag, samples + lane);
    Word piece = 0;
    hn::StoreMaskBits(tag, hn::Lt(values, limit), reinterpret_cast<std::uint8_t*>(&piece));
    below |= piece << lane;
    if constexpr (std::is_floating_point_v<T>) missing = hn::Or(missing, hn::IsNaN(values));
  }
  if constexpr (std::is_floating_point_v<T>) metMissing |= !hn::AllFalse(tag, missing);
  return below;
}

// The high bits of the word at `x`. `row` is the view's row of samples that is nearest to it.
template <class T>
HWY_INLINE Word classifyWord(const RowJob& job, const T* row, int x, bool& metMissing) {
  const Lattice& lattice = job.lattice;
  const int first = x - lattice.pad;
  const T* samples = nullptr;
  std::array<T, kBits> gathered;
  if (lattice.step == 1 && first >= 0 && first + kBits - 1 <= lattice.lastSample.x) {
    samples = row + first;
  } else {
    for (int bit = 0; bit < kBits; ++bit) {
      gathered[bit] = row[clampIndex(first + bit, lattice.lastSample.x) * lattice.step];
    }
    samples = gathered.data();
  }
  const Word below = samplesBelow(samples, static_cast<T>(job.level.threshold), metMissing);
  return job.level.inverted ? below : ~below;
}

template <class T>
bool classifyRows(const RowJob& shared, std::int64_t begin, std::int64_t end) {
  const RowJob job = shared;  // a local copy, which the stores below cannot alias
  const auto samples = job.lattice.samplesOf<T>(job.array);
  const glm::ivec3 bricks = bricksCovering(job.lattice.dims);
  const int words = job.usable.wordDims().x;
  bool metMissing = false;
  for (std::int64_t row = begin; row < end; ++row) {
    glm::ivec3 point = firstPointOf(job, row);
    const T* rowSamples = &samples[job.lattice.sampleNear(point)];
    const std::int64_t firstBrick = flatIndex(point / brickSize(), bricks);
    for (int word = 0; word < words; ++word, point.x += kBits) {
      Sides sides = kBothSides;
      if (job.brickSides != nullptr) {
        sides = job.brickSides[firstBrick + 2 * word] |
                job.brickSides[firstBrick + std::min(2 * word + 1, bricks.x - 1)];
      }
      job.bits[row * words + word] =
          sides == kBothSides ? withPadding(classifyWord(job, rowSamples, point.x, metMissing),
                                            job.lattice, point, job.level.insideIsHigh)
                              : allOrNone<Word>(sides == kHighSide);
    }
  }
  return metMissing;
}

// The four rows of bits around a row of cells, with the last row standing in beyond the lattice.
class CellRow {
 public:
  HWY_INLINE CellRow(const RowJob& job, std::int64_t row)
      : first_(firstPointOf(job, row)), words_(job.usable.wordDims().x) {
    const glm::ivec3 dims = job.lattice.dims;
    const std::int64_t nextY = first_.y + 1 < dims.y ? 1 : 0;
    const std::int64_t nextZ = first_.z + 1 < dims.z ? dims.y : 0;
    rows_ = {row, row + nextY, row + nextZ, row + nextY + nextZ};
    for (int side = 0; side < 4; ++side) bits_[side] = job.bits + rows_[side] * words_;
  }

  int words() const { return words_; }
  /// `side` is y + 2 z within the cell.
  std::int64_t row(int side) const { return rows_[side]; }
  glm::ivec3 point(int word, int side = 0) const {
    return {word * kBits, first_.y + (side & 1), first_.z + (side >> 1)};
  }

  HWY_INLINE CornerPlanes<Word> planes(int word) const {
    CornerPlanes<Word> planes;
    for (int side = 0; side < 4; ++side) {
      const Word own = bits_[side][word];
      planes.setRow(side, own, word + 1 < words_ ? bits_[side][word + 1] : own >> (kBits - 1));
    }
    return planes;
  }

 private:
  glm::ivec3 first_;
  int words_;
  std::array<std::int64_t, 4> rows_{};
  std::array<const Word*, 4> bits_{};
};

void countRows(const RowJob& job, std::int64_t begin, std::int64_t end) {
  for (std::int64_t row = begin; row < end; ++row) {
    const CellRow cells{job, row};
    std::array<std::uint32_t, 3> edges{};
    std::uint32_t triangles = 0;
    for (int word = 0; word < cells.words(); ++word) {
      const auto planes = cells.planes(word);
      if (planes.mixed() == 0) continue;
      const auto cut = planes.cut(job.usable.at(cells.point(word)));
      for (int axis = 0; axis < 3; ++axis) edges[axis] += countBits(cut.edges[axis]);
      triangles += planes.triangleCount(cut.cells);
    }
    job.firsts[row] = {edges[0] + edges[1] + edges[2], triangles};
    job.axisStarts[row] = {edges[0], edges[0] + edges[1]};
  }
}

// The index of a row's first vertex on an edge along `axis`.
HWY_INLINE std::uint32_t firstVertex(const RowJob& job, std::int64_t row, int axis) {
  const std::array<std::uint32_t, 3> starts{0, job.axisStarts[row].y, job.axisStarts[row].z};
  return static_cast<std::uint32_t>(job.firsts[row].vertices) + starts[axis];
}

template <int Axis, class T>
HWY_INLINE Vertex* emitEdges(const VertexPlacer<T>& place, glm::ivec3 first, Word edges,
                             Vertex* vertex) {
  for (; edges != 0; edges &= edges - 1) {
    *vertex++ = place({first.x + std::countr_zero(edges), first.y, first.z}, Axis);
  }
  return vertex;
}

template <class T>
void emitVertices(const RowJob& job, Vertex* vertices, std::int64_t begin, std::int64_t end) {
  const VertexPlacer<T> place{job.array, job.lattice, job.level};
  for (std::int64_t row = begin; row < end; ++row) {
    if (job.firsts[row].vertices == job.firsts[row + 1].vertices) continue;
    const CellRow cells{job, row};
    Vertex* alongX = vertices + firstVertex(job, row, 0);
    Vertex* alongY = vertices + firstVertex(job, row, 1);
    Vertex* alongZ = vertices + firstVertex(job, row, 2);
    for (int word = 0; word < cells.words(); ++word) {
      const glm::ivec3 point = cells.point(word);
      const auto planes = cells.planes(word);
      if ((planes.crossing(0, 0) | planes.crossing(0, 1) | planes.crossing(0, 2)) == 0) continue;
      const auto cut = planes.cut(job.usable.at(point));
      alongX = emitEdges<0>(place, point, cut.edges[0], alongX);
      alongY = emitEdges<1>(place, point, cut.edges[1], alongY);
      alongZ = emitEdges<2>(place, point, cut.edges[2], alongZ);
    }
  }
}

// Numbers the vertices on the edges of a row of cells, a word at a time. Edges at a cell's far x
// side are the next cell's near ones, so only the eight others need to be counted along.
class EdgeNumbers {
 public:
  HWY_INLINE EdgeNumbers(const RowJob& job, const CellRow& cells) {
    HWY_UNROLL(12)
    for (int edge = 0; edge < kCellEdges; ++edge) {
      firsts_[edge] = firstVertex(job, cells.row(startOfEdge(edge) >> 1), axisOfEdge(edge));
    }
  }

  /// Moves on to a word. Words without a crossing edge may be skipped.
  HWY_INLINE void enter(const CornerPlanes<Word>& planes,
                        const std::array<EdgesAndCells<Word>, 4>& usable) {
    HWY_UNROLL(12)
    for (int edge = 0; edge < kCellEdges; ++edge) {
      const int start = startOfEdge(edge);
      const int axis = axisOfEdge(edge);
      if ((start & 1) != 0) continue;
      firsts_[edge] += countBits(masks_[edge]);
      masks_[edge] = planes.crossing(start, axis) & usable[start >> 1].edges[axis];
    }
  }

  /// The vertex on each edge of the cell at `bit`; meaningless for an edge that does not cross.
  HWY_INLINE std::array<std::uint32_t, kCellEdges> at(int bit) const {
    const Word before = (Word{1} << bit) - 1;
    std::array<std::uint32_t, kCellEdges> numbers;
    HWY_UNROLL(12)
    for (int edge = 0; edge < kCellEdges; ++edge) {
      numbers[edge] = (startOfEdge(edge) & 1) == 0
                          ? firsts_[edge] + countBits(masks_[edge] & before)
                          : numbers[edge - 1] + static_cast<unsigned>(masks_[edge - 1] >> bit & 1);
    }
    return numbers;
  }

 private:
  std::array<Word, kCellEdges> masks_{};
  std::array<std::uint32_t, kCellEdges> firsts_{};
};

void emitTriangles(const RowJob& job, Triangle* triangles, std::int64_t row) {
  const CellRow cells{job, row};
  EdgeNumbers numbers{job, cells};
  Triangle* triangle = triangles + job.firsts[row].triangles;
  const int firstShift = shiftOfCorner(0, job.level.insideIsHigh);
  const int lastShift = shiftOfCorner(2, job.level.insideIsHigh);
  for (int word = 0; word < cells.words(); ++word) {
    const auto planes = cells.planes(word);
    if (planes.mixed() == 0) continue;
    std::array<EdgesAndCells<Word>, 4> usable;
    for (int side = 0; side < 4; ++side) usable[side] = job.usable.at(cells.point(word, side));
    numbers.enter(planes, usable);
    for (Word left = planes.mixed() & usable[0].cells; left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      const CellCase cell = kCaseTable.cases[planes.caseAt(bit)];
      const auto vertexOn = numbers.at(bit);
      for (int index = 0; index < cell.triangleCount(); ++index) {
        const unsigned edges = cell.triangle(index);
        *triangle++ = {{vertexOn[edges >> firstShift & 15], vertexOn[edges >> 4 & 15],
                        vertexOn[edges >> lastShift & 15]}};
      }
    }
  }
}

bool classify(const RowJob& job, std::int64_t begin, std::int64_t end) {
  return visitSampleType(job.array.type,
                         [&]<class T>(T) { return classifyRows<T>(job, begin, end); });
}

void emit(const RowJob& job, const MeshSpan& mesh, std::int64_t begin, std::int64_t end) {
  visitSampleType(job.array.type,
                  [&]<class T>(T) { emitVertices<T>(job, mesh.vertices, begin, end); });
  for (std::int64_t row = begin; row < end; ++row) {
    if (job.firsts[row].triangles < job.firsts[row + 1].triangles) {
      emitTriangles(job, mesh.triangles, row);
    }
  }
}

RowKernels kernels() { return {hwy::TargetName(HWY_TARGET), classify, countRows, emit}; }

}  // namespace
}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoscope {

HWY_EXPORT(kernels);

RowKernels rowKernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace isoscope
#endif
