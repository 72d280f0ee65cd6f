#pragma once

#include "geometry/cell_cases.hpp"
#include "geometry/vertex_placer.hpp"

namespace isoscope {

/// Gives triangle t the vertices 3 t, 3 t + 1 and 3 t + 2. The few edges that need care wait for
/// one call at the end, so that the main loop keeps all its values in registers.
template <class T>
struct UnweldedWriter {
  VertexPlacer<T> place;
  Vertex* vertices;

  /// `edges` as from CellCase::triangle.
  ISOSCOPE_HD void writeTriangle(glm::ivec3 cell, unsigned edges, std::uint64_t triangle) const {
    Vertex* own = vertices + 3 * triangle;
    Corners needCare = 0;
    for (int corner = 0; corner < 3; ++corner) {
      if (!quickly(cell, edges >> 4 * corner & 15, own[corner])) needCare |= 1U << 4 * corner;
    }
    if (needCare != 0) carefully(cell, edges, needCare, own);
  }

  /// Places each edge's vertex once, for all the corners on it.
  ISOSCOPE_HD void writeCell(glm::ivec3 cell, CellCase triangles, std::uint64_t first) const {
    Vertex* own = vertices + 3 * first;
    Corners left = kEveryCorner & ((Corners{1} << 12 * triangles.triangleCount()) - 1);
    Corners needCare = 0;
    while (left != 0) {
      const unsigned edge = edgeAtFirst(left, triangles.bits);
      Corners same = left & cornersOn(edge, triangles.bits);
      left ^= same;
      Vertex vertex;
      if (quickly(cell, edge, vertex)) {
        for (; same != 0; same &= same - 1) own[lowestBitOf(same) >> 2] = vertex;
      }
      needCare |= same;
    }
    if (needCare != 0) carefully(cell, triangles.bits, needCare, own);
  }

 private:
  // Bit 4 c stands for corner c of a cell's triangles, whose edge is in the four bits from there.
  using Corners = std::uint64_t;
  static constexpr Corners kEveryCorner = 0x1111111111111111;

  ISOSCOPE_HD static unsigned edgeAtFirst(Corners corners, std::uint64_t edges) {
    return edges >> lowestBitOf(corners) & 15;
  }

  ISOSCOPE_HD static Corners cornersOn(unsigned edge, std::uint64_t edges) {
    const std::uint64_t differing = edges ^ edge * kEveryCorner;
    const std::uint64_t folded = differing | differing >> 2;
    return kEveryCorner & ~(folded | folded >> 1);
  }

  ISOSCOPE_HD bool quickly(glm::ivec3 cell, int edge, Vertex& vertex) const {
    return place.quickly(cell + cornerOffset(startOfEdge(edge)), axisOfEdge(edge), vertex);
  }

  ISOSCOPE_COLD void carefully(glm::ivec3 cell, std::uint64_t edges, Corners corners,
                               Vertex* own) const {
    for (; corners != 0; corners &= corners - 1) {
      const int edge = edgeAtFirst(corners, edges);
      own[lowestBitOf(corners) >> 2] =
          place.carefully(cell + cornerOffset(startOfEdge(edge)), axisOfEdge(edge));
    }
  }
};

/// The indices that go with UnweldedWriter's vertices.
struct NumberCorners {
  Triangle* triangles;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const auto first = static_cast<std::uint32_t>(3 * triangle);
    triangles[triangle] = {{first, first + 1, first + 2}};
  }
};

}  // namespace isoscope
