#pragma once

#include <cstdint>
#include <optional>

#include "geometry/bit_planes.hpp"
#include "geometry/bricks.hpp"
#include "geometry/sink.hpp"

// The passes of the bit-plane extractor on CUDA. One warp works on one brick of the lattice, which
// is 64 words, ordered y + 8 z. Passes visit lists of bricks, so empty space costs next to nothing.
// The lists' order varies between runs; the mesh's does not, as it comes from a scan over bricks.
namespace isoscope {

inline constexpr int kBrickWords = kBrickSide * kBrickSide;

/// Spare bricks of bits, counted from the last, which are read in place of those with one side.
inline constexpr int kAllLowBrick = 0;
inline constexpr int kAllHighBrick = 1;

struct alignas(16) Brick {
  glm::ivec3 place;
  std::uint32_t index;
};

/// A word's vertices are those of its x edges, then its y edges, then its z edges, in order of x.
struct alignas(4) WordVertices {
  std::uint16_t endOfX;  ///< One past the last along x, counted from the brick's first.
  std::uint8_t alongY;
  std::uint8_t alongZ;
};

/// What the passes count for each other, and tell the host.
struct Tally {
  std::uint32_t bricksToRead;
  std::uint32_t bricksToMesh;

  std::uint32_t metMissing;
  MeshCounts total;
};

/// One extraction. All pointers are to device memory.
struct BrickJob {
  SampleArray array;
  Lattice lattice;
  StoredLevel level;
  UsableCells<std::uint32_t> usable;
  glm::ivec3 bricks;
  std::uint32_t brickCount;
  int multiprocessors;

  Tally* tally;
  /// First the bricks to read, then the bricks to mesh.
  Brick* list;
  /// Per brick, of its own points.
  Sides* sides;
  /// Per brick and one more: its counts, and after the scan its first vertex and triangle.
  MeshCounts* firsts;
  /// Per word: which points are high. Defined only in bricks that have both sides, and the spares.
  std::uint32_t* bits;
  /// Per word. Defined only in the bricks to mesh, and in one spare brick with no vertices.
  WordVertices* wordVertices;
};

/// Fills `sides` and `bits`, reading only the bricks that `sorter` cannot decide.
void classifyBricks(const BrickJob& job, const std::optional<BrickSorter>& sorter);
/// Lists the bricks to mesh, and fills `firsts` with counts, and `wordVertices`.
void countBricks(const BrickJob& job);
/// Copies the tally, with the total that the scan left, to pinned memory.
void reportTally(const BrickJob& job, Tally* pinned);
/// With one patch for each of the bricks, if the span takes them.
void emitBricks(const BrickJob& job, std::uint32_t bricksToMesh, const MeshSpan& mesh);

}  // namespace isoscope
