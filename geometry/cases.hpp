#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <utility>

#include "core/portable.hpp"

// The cases of marching cubes (Lorensen and Cline 1987), derived from one rule: on each face of a
// cell, a segment cuts off each run of high corners. Two cells therefore agree on the face they
// share, and the high corners of an ambiguous face stay apart.
//
// Corner c lies at (c & 1, c >> 1 & 1, c >> 2). Edge e runs along axis e / 4; bits 0 and 1 of e are
// its coordinates on the two other axes, the lower axis first.
namespace isoscope {

inline constexpr int kCellEdges = 12;
inline constexpr int kMaxCellTriangles = 5;

ISOSCOPE_HD constexpr int axisOfEdge(int edge) { return edge >> 2; }

/// The corner at an edge's lower end.
ISOSCOPE_HD constexpr int startOfEdge(int edge) {
  const int lowerAxes = (1 << axisOfEdge(edge)) - 1;
  return (edge & 3 & lowerAxes) | (edge & 3 & ~lowerAxes) << 1;
}

ISOSCOPE_HD constexpr glm::ivec3 cornerOffset(int corner) {
  return {corner & 1, corner >> 1 & 1, corner >> 2};
}

/// The triangles of a cell: their count in the top four bits, and from the bottom one edge per four
/// bits. They are counter-clockwise seen from the low side.
struct CellCase {
  std::uint64_t bits = 0;

  ISOSCOPE_HD constexpr int triangleCount() const { return static_cast<int>(bits >> 60); }
  /// Three edges in 12 bits.
  ISOSCOPE_HD constexpr unsigned triangle(int index) const {
    return static_cast<unsigned>(bits >> 12 * index) & 0xFFFU;
  }
};

/// Where corner 0, 1 or 2 of a triangle lies in its 12 bits. If the inside is low, the triangle
/// has to face the high side, so it is read the other way round.
ISOSCOPE_HD constexpr int shiftOfCorner(int corner, bool insideIsHigh) {
  return 4 * (insideIsHigh ? corner : 2 - corner);
}

/// Indexed by the bits of the high corners.
struct CaseTable {
  CellCase cases[256];
};

namespace derive {

constexpr int edgeBetween(int corner, int other) {
  const int axis = (corner ^ other) >> 1;
  const int lowerAxes = (1 << axis) - 1;
  return 4 * axis + ((corner & lowerAxes) | (corner >> 1 & ~lowerAxes));
}

// For each crossing edge, the next one along its loop; -1 for the others.
constexpr std::array<int, kCellEdges> successors(int high) {
  std::array<int, kCellEdges> next{};
  next.fill(-1);
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const int base = (face % 2) << axis;
    int across = 1 << (axis + 1) % 3;
    int up = 1 << (axis + 2) % 3;
    if (base == 0) std::swap(across, up);
    // The face's corners, counter-clockwise seen from outside the cell.
    const std::array ring{base, base | across, base | across | up, base | up};
    const auto isHigh = [&](int place) { return (high >> ring[place % 4] & 1) != 0; };
    const auto edgeAfter = [&](int place) {
      return edgeBetween(ring[place % 4], ring[(place + 1) % 4]);
    };
    for (int before = 0; before < 4; ++before) {
      if (isHigh(before) || !isHigh(before + 1)) continue;
      int last = before + 1;
      while (isHigh(last + 1)) ++last;
      next[edgeAfter(before)] = edgeAfter(last);
    }
  }
  return next;
}

// What it costs to join two edges' midpoints by a diagonal: its squared length, in half cells.
// One that lies in a face is out of the question, as the neighbouring cell might use it too.
constexpr int diagonalCost(int edge, int other) {
  int cost = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto midpoint = [axis](int of) {
      return axisOfEdge(of) == axis ? 1 : 2 * (startOfEdge(of) >> axis & 1);
    };
    const int gap = midpoint(edge) - midpoint(other);
    cost += gap == 0 && midpoint(edge) != 1 ? 1000 : gap * gap;
  }
  return cost;
}

struct Loop {
  std::array<int, kCellEdges> edges{};
  int size = 0;

  constexpr int at(int place) const { return edges[place % size]; }

  constexpr int fanCost(int hub) const {
    int cost = 0;
    for (int spoke = 2; spoke + 1 < size; ++spoke) cost += diagonalCost(at(hub), at(hub + spoke));
    return cost;
  }

  constexpr int bestHub() const {
    int best = 0;
    for (int hub = 1; hub < size; ++hub) {
      if (fanCost(hub) < fanCost(best)) best = hub;
    }
    return best;
  }
};

constexpr CellCase cellCase(int high) {
  auto next = successors(high);
  std::uint64_t bits = 0;
  std::uint64_t count = 0;
  for (int start = 0; start < kCellEdges; ++start) {
    Loop loop;
    for (int edge = start; next[edge] >= 0; edge = std::exchange(next[edge], -1)) {
      loop.edges[loop.size++] = edge;
    }
    const int hub = loop.bestHub();
    for (int spoke = 1; spoke + 1 < loop.size; ++spoke) {
      const int triangle = loop.at(hub) | loop.at(hub + spoke) << 4 | loop.at(hub + spoke + 1) << 8;
      bits |= static_cast<std::uint64_t>(triangle) << 12 * count++;
    }
  }
  return {bits | count << 60};
}

// One constant per case keeps each evaluation within the compilers' step limits.
template <int High>
inline constexpr CellCase kCase = cellCase(High);

template <int... High>
constexpr CaseTable caseTable(std::integer_sequence<int, High...> /*all*/) {
  return {{kCase<High>...}};
}

}  // namespace derive

inline constexpr CaseTable kCaseTable = derive::caseTable(std::make_integer_sequence<int, 256>{});

}  // namespace isoscope
