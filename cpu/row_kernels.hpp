#pragma once

#include <cstdint>

#include "geometry/bit_planes.hpp"
#include "geometry/bricks.hpp"
#include "geometry/sink.hpp"

namespace isoscope {

/// What counting learns of a row, besides its counts.
struct RowSummary {
  /// A row's vertices are those of its x edges, then of its y edges, then of its z edges, each in
  /// order of x. These are the places where the second and third group start.
  std::uint32_t yStart;
  std::uint32_t zStart;
  /// Bit w % 32 is set if word w has cells with corners on both sides, and may be if it has none.
  std::uint32_t busyWords;
};

/// One extraction on the CPU. A row is all points of the lattice with the same y and z.
struct RowJob {
  /// Vector loads may read this many words past the last row of `bits`.
  static constexpr int kSpareWords = 8;

  SampleArray array;
  Lattice lattice;
  StoredLevel level;
  UsableCells<std::uint64_t> usable;
  /// Per brick of the lattice; null if every brick has to be read.
  const Sides* brickSides = nullptr;
  /// One bit per point: whether it is high.
  std::uint64_t* bits = nullptr;
  /// Per row, its counts; after the scan, its first vertex and triangle.
  MeshCounts* firsts = nullptr;
  RowSummary* summaries = nullptr;

  std::int64_t rowCount() const { return rowAt(0, lattice.dims.z); }
  std::int64_t rowAt(int y, int z) const { return y + std::int64_t{lattice.dims.y} * z; }
};

/// The rows firstY ... endY of one slice.
struct RowRun {
  int firstY;
  int endY;
  int z;
};

/// The passes of the extractor.
struct RowKernels {
  const char* instructionSet;
  /// Fills `bits`, and says whether it met a missing sample.
  bool (*classify)(const RowJob& job, RowRun run);
  /// Fills `firsts` with counts, and `summaries`.
  void (*count)(const RowJob& job, RowRun run);
  void (*emit)(const RowJob& job, RowRun run, const MeshSpan& mesh);
};

/// Those compiled for the best instruction set that this processor has.
RowKernels rowKernels();

}  // namespace isoscope
