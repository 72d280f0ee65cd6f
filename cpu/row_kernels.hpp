#pragma once

#include <cstdint>

#include "geometry/bit_planes.hpp"
#include "geometry/bricks.hpp"
#include "geometry/sink.hpp"

namespace isoscope {

/// A row's vertices are those of its x edges, then of its y edges, then of its z edges, each in
/// order of x. These are the places where the second and third group start.
struct AxisStarts {
  std::uint32_t y;
  std::uint32_t z;
};

/// One extraction on the CPU. A row is all points of the lattice with the same y and z.
struct RowJob {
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
  AxisStarts* axisStarts = nullptr;

  std::int64_t rowCount() const { return std::int64_t{lattice.dims.y} * lattice.dims.z; }
};

/// The passes of the extractor, each over the rows begin ... end.
struct RowKernels {
  const char* instructionSet;
  /// Fills `bits`, and says whether it met a missing sample.
  bool (*classify)(const RowJob& job, std::int64_t begin, std::int64_t end);
  /// Fills `firsts` with counts, and `axisStarts`.
  void (*count)(const RowJob& job, std::int64_t begin, std::int64_t end);
  void (*emit)(const RowJob& job, const MeshSpan& mesh, std::int64_t begin, std::int64_t end);
};

/// Those compiled for the best instruction set that this processor has.
RowKernels rowKernels();

}  // namespace isoscope
