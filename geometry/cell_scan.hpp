#pragma once

#include "geometry/cell_cases.hpp"

// The method of the marchingCubes sample in NVIDIA's CUDA toolkit: prefix sums of occupancy and of
// output, a compact list of the occupied cells, and one thread for each of those. Here the sums
// have an entry for each run of 32 cells, so that they can be 64 bits wide and still small.
namespace isoscope {

/// A cell that has triangles, packed for one load.
class alignas(16) OccupiedCell {
 public:
  ISOSCOPE_HD OccupiedCell(glm::ivec3 cell, unsigned caseIndex, std::uint64_t firstTriangle)
      : cell_(static_cast<std::uint64_t>(cell.x) | static_cast<std::uint64_t>(cell.y) << kAxisBits |
              static_cast<std::uint64_t>(cell.z) << 2 * kAxisBits),
        triangles_(firstTriangle << 8 | caseIndex) {}

  ISOSCOPE_HD glm::ivec3 cell() const {
    constexpr std::uint64_t kMask = (1 << kAxisBits) - 1;
    return {cell_ & kMask, cell_ >> kAxisBits & kMask, cell_ >> 2 * kAxisBits};
  }
  ISOSCOPE_HD unsigned caseIndex() const { return triangles_ & 0xFFU; }
  ISOSCOPE_HD std::uint64_t firstTriangle() const { return triangles_ >> 8; }

 private:
  static constexpr int kAxisBits = 21;
  static_assert(kMaxSamplesPerAxis + 2 < 1 << kAxisBits);

  std::uint64_t cell_;
  std::uint64_t triangles_;
};

/// Runs of blocks along x, each with its occupied cells and triangles: counts first, then sums.
struct CellRuns {
  static constexpr int kBlocks = 4;

  CellCases cells;
  glm::ivec3 dims;
  std::uint64_t* occupied;
  std::uint64_t* triangles;

  ISOSCOPE_HD static glm::ivec3 blockOf(glm::ivec3 run, int place) {
    return {run.x * kBlocks + place, run.y, run.z};
  }

  /// Bit 8 c + 7 is set if cell c is occupied.
  ISOSCOPE_HD static std::uint64_t occupancyOf(CaseBlock block) {
    constexpr std::uint64_t kLowSeven = 0x7F7F7F7F7F7F7F7F;
    return (((block & kLowSeven) + kLowSeven) | block) & ~kLowSeven;
  }
};

struct CountRun {
  CellRuns runs;

  ISOSCOPE_HD void operator()(glm::ivec3 run) const {
    std::uint64_t occupiedByByte = 0;
    unsigned triangles = 0;
    for (int place = 0; place < CellRuns::kBlocks; ++place) {
      const CaseBlock block = runs.cells.at(CellRuns::blockOf(run, place));
      occupiedByByte += CellRuns::occupancyOf(block) >> 7;
      triangles += runs.cells.trianglesIn(block);
    }
    const std::int64_t index = flatIndex(run, runs.dims);
    // The product's top byte is the sum of all eight.
    runs.occupied[index] = occupiedByByte * 0x0101010101010101 >> 56;
    runs.triangles[index] = triangles;
  }
};

struct CompactRun {
  CellRuns runs;
  OccupiedCell* list;

  ISOSCOPE_HD void operator()(glm::ivec3 run) const {
    const std::int64_t index = flatIndex(run, runs.dims);
    std::uint64_t next = runs.occupied[index];
    if (next == runs.occupied[index + 1]) return;
    std::uint64_t triangle = runs.triangles[index];
    for (int place = 0; place < CellRuns::kBlocks; ++place) {
      const glm::ivec3 at = CellRuns::blockOf(run, place);
      const CaseBlock block = runs.cells.at(at);
      for (std::uint64_t left = CellRuns::occupancyOf(block); left != 0; left &= left - 1) {
        const int cell = lowestBitOf(left) >> 3;
        list[next++] = {2 * at + cornerOffset(cell), caseIn(block, cell), triangle};
        triangle += runs.cells.lookup->triangleCounts[caseIn(block, cell)];
      }
    }
  }
};

template <class Writer>
struct EmitCell {
  const OccupiedCell* list;
  const CaseLookup* lookup;
  Writer writer;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const OccupiedCell own = list[index];
    writer.writeCell(own.cell(), lookup->cases[own.caseIndex()], own.firstTriangle());
  }
};

/// A method for ClassicExtractor.
template <Executor E>
class CellScan {
 public:
  std::uint64_t countTriangles(const ClassicJob<E>& job) {
    job.stages.begin("count");
    const auto count = static_cast<std::size_t>(countOf(runDims(job.cells)));
    occupied_.reset(count + 1, job.kPurpose);
    triangles_.reset(count + 1, job.kPurpose);
    const CellRuns runs = runsOf(job.cells);
    job.executor.forEach("count cells", runs.dims, CountRun{runs}, job.progress);

    job.stages.begin("scan");
    occupiedCount_ = scanWithTotal(job.executor, runs.occupied, count);
    return scanWithTotal(job.executor, runs.triangles, count);
  }

  template <class Writer>
  void emit(const ClassicJob<E>& job, const Writer& writer) {
    compact(job);
    job.stages.begin("emit");
    job.executor.forEachIndex("emit cells", std::ssize(list_),
                              EmitCell<Writer>{list_.data(), job.cells.lookup, writer},
                              job.progress);
  }

 private:
  static glm::ivec3 runDims(const CellCases& cells) {
    return {divideRoundingUp(cells.dims.x, CellRuns::kBlocks), cells.dims.y, cells.dims.z};
  }

  CellRuns runsOf(const CellCases& cells) {
    return {cells, runDims(cells), occupied_.data(), triangles_.data()};
  }

  void compact(const ClassicJob<E>& job) {
    job.stages.begin("compact");
    list_.reset(occupiedCount_, job.kPurpose);
    const CellRuns runs = runsOf(job.cells);
    job.executor.forEach("compact cells", runs.dims, CompactRun{runs, list_.data()}, job.progress);
  }

  typename E::template Buffer<std::uint64_t> occupied_;
  typename E::template Buffer<std::uint64_t> triangles_;
  typename E::template Buffer<OccupiedCell> list_;
  std::uint64_t occupiedCount_ = 0;
};

}  // namespace isoscope
