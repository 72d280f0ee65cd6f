#pragma once

#include "geometry/bit_planes.hpp"
#include "geometry/cell_cases.hpp"
#include "geometry/sink.hpp"
#include "geometry/vertex_placer.hpp"

// Welds by the identity of edges. A block owns the 24 edges that start at its eight points. Those
// that an occupied cell cuts are counted and numbered, and triangles look their corners up. No
// unwelded mesh is made on the way, so only the welded one has to fit memory and 32-bit indices.
namespace isoscope {

/// Bit 8 axis + p is set if the edge along that axis from a block's point p has a vertex.
ISOSCOPE_HD std::uint32_t cutEdgesOf(const CellCases& cells, glm::ivec3 block) {
  CaseBlock around[8];
  CaseBlock any = 0;
  for (int corner = 0; corner < 8; ++corner) {
    around[corner] = cells.at(block - cornerOffset(corner));
    any |= around[corner];
  }
  if (any == 0) return 0;

  // After these shifts, byte p of around[c] is the case of the cell whose corner c is point p.
  constexpr CaseBlock kLowerCells[3]{0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  for (int axis = 0; axis < 3; ++axis) {
    for (int corner = 0; corner < 8; ++corner) {
      if ((corner >> axis & 1) == 0) continue;
      around[corner] = (around[corner ^ 1 << axis] & kLowerCells[axis]) << (8 << axis) |
                       (around[corner] & ~kLowerCells[axis]) >> (8 << axis);
    }
  }

  std::uint32_t edges = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::uint64_t cut = 0;
    for (int edge = 4 * axis; edge < 4 * axis + 4; ++edge) {
      const int start = startOfEdge(edge);
      cut |= around[start] >> start ^ around[start] >> (start | 1 << axis);
    }
    // The product gathers the bytes' lowest bits in its top byte.
    const std::uint64_t gathered = (cut & 0x0101010101010101) * 0x0102040810204080;
    edges |= static_cast<std::uint32_t>(gathered >> 56) << 8 * axis;
  }
  return edges;
}

struct CountEdges {
  CellCases cells;
  std::uint64_t* entries;

  ISOSCOPE_HD void operator()(glm::ivec3 block) const {
    entries[flatIndex(block, cells.dims)] = countBits(cutEdgesOf(cells, block));
  }
};

/// Puts a block's cut edges in the upper half of its entry, beside its first vertex. Each of its
/// vertices is left with its edge's point as its position and the axis as its normal.
struct ListEdges {
  CellCases cells;
  std::uint64_t* entries;
  Vertex* vertices;

  ISOSCOPE_HD void operator()(glm::ivec3 block) const {
    std::uint64_t edges = cutEdgesOf(cells, block);
    if (edges == 0) return;
    std::uint64_t& entry = entries[flatIndex(block, cells.dims)];
    Vertex* next = vertices + entry;
    entry |= edges << 32;
    for (; edges != 0; edges &= edges - 1) {
      const int bit = lowestBitOf(edges);
      *next++ = {glm::vec3{2 * block + cornerOffset(bit & 7)},
                 static_cast<std::uint32_t>(bit >> 3)};
    }
  }
};

/// Finishes what ListEdges left, with an equal share for every thread.
template <class T>
struct PlaceListed {
  VertexPlacer<T> place;
  Vertex* vertices;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Vertex listed = vertices[index];
    vertices[index] = place(glm::ivec3{listed.position}, static_cast<int>(listed.normal));
  }
};

/// Has the calls of UnweldedWriter, and writes indices.
struct WeldedWriter {
  const std::uint64_t* entries;
  glm::ivec3 blockDims;
  Triangle* triangles;

  ISOSCOPE_HD void writeTriangle(glm::ivec3 cell, unsigned edges, std::uint64_t triangle) const {
    triangles[triangle] = {
        {vertexOn(cell, edges), vertexOn(cell, edges >> 4), vertexOn(cell, edges >> 8)}};
  }

  ISOSCOPE_HD void writeCell(glm::ivec3 cell, CellCase own, std::uint64_t first) const {
    for (int index = 0; index < own.triangleCount(); ++index) {
      writeTriangle(cell, own.triangle(index), first + index);
    }
  }

 private:
  // Of the edge in the lowest four bits.
  ISOSCOPE_HD std::uint32_t vertexOn(glm::ivec3 cell, unsigned edges) const {
    const auto edge = static_cast<int>(edges & 15);
    const glm::ivec3 point = cell + cornerOffset(startOfEdge(edge));
    const std::uint64_t entry = entries[flatIndex(blockHolding(point), blockDims)];
    const std::uint32_t earlier = (1U << (8 * axisOfEdge(edge) + placeInBlock(point))) - 1;
    return static_cast<std::uint32_t>(entry) +
           countBits(static_cast<std::uint32_t>(entry >> 32) & earlier);
  }
};

template <Executor E>
class EdgeWeld {
 public:
  std::uint64_t countVertices(const ClassicJob<E>& job) {
    job.stages.begin("weld");
    const auto blocks = static_cast<std::size_t>(countOf(job.cells.dims));
    entries_.reset(blocks + 1, "welding the surface");
    job.executor.forEach("count edges", job.cells.dims, CountEdges{job.cells, entries_.data()},
                         job.progress);
    return scanWithTotal(job.executor, entries_.data(), blocks);
  }

  /// Follows countVertices, once. Afterwards writerFor can write the triangles.
  template <class T>
  void writeVertices(const ClassicJob<E>& job, const VertexPlacer<T>& place, const MeshSpan& mesh) {
    job.stages.begin("vertices");
    job.executor.forEach("list edges", job.cells.dims,
                         ListEdges{job.cells, entries_.data(), mesh.vertices}, job.progress);
    job.executor.forEachIndex("place vertices", static_cast<std::int64_t>(mesh.counts.vertices),
                              PlaceListed<T>{place, mesh.vertices}, job.progress);
  }

  WeldedWriter writerFor(const ClassicJob<E>& job, const MeshSpan& mesh) const {
    return {entries_.data(), job.cells.dims, mesh.triangles};
  }

 private:
  // One for each block: the number of its vertices, then the first of them, then see ListEdges.
  typename E::template Buffer<std::uint64_t> entries_;
};

}  // namespace isoscope
