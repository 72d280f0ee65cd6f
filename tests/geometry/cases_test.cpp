#include "geometry/cases.hpp"

#include <gtest/gtest.h>

#include <map>

#include "geometry/bit_planes.hpp"

namespace isoscope {
namespace {

bool crosses(int high, int edge) {
  const int start = startOfEdge(edge);
  return ((high >> start ^ high >> (start | 1 << axisOfEdge(edge))) & 1) != 0;
}

bool shareAFace(int edge, int other) {
  for (int axis = 0; axis < 3; ++axis) {
    const bool bothAcross = axis != axisOfEdge(edge) && axis != axisOfEdge(other);
    if (bothAcross && ((startOfEdge(edge) ^ startOfEdge(other)) >> axis & 1) == 0) return true;
  }
  return false;
}

// How often the triangles of a case go from one cell edge to another.
std::map<std::pair<int, int>, int> walksOf(int high) {
  std::map<std::pair<int, int>, int> walks;
  const CellCase cell = kCaseTable.cases[high];
  for (int index = 0; index < cell.triangleCount(); ++index) {
    const auto corner = [&](int place) { return cell.triangle(index) >> 4 * (place % 3) & 15; };
    for (int side = 0; side < 3; ++side) ++walks[{corner(side), corner(side + 1)}];
  }
  return walks;
}

TEST(Cases, EachIsAManifoldWhoseRimAloneLiesInTheFaces) {
  for (int high = 0; high < 256; ++high) {
    SCOPED_TRACE(high);
    const auto walks = walksOf(high);
    std::array<int, kCellEdges> rimEdgesFrom{};
    for (const auto& [walk, times] : walks) {
      EXPECT_EQ(times, 1);
      const bool isRim = !walks.contains({walk.second, walk.first});
      EXPECT_EQ(isRim, shareAFace(walk.first, walk.second));
      rimEdgesFrom.at(walk.first) += isRim ? 1 : 0;
    }
    for (int edge = 0; edge < kCellEdges; ++edge) {
      EXPECT_EQ(rimEdgesFrom.at(edge), crosses(high, edge) ? 1 : 0);
    }
  }
}

TEST(Cases, HighCornersOfAnAmbiguousFaceStayApart) {
  constexpr int kDiagonal = 0b1001;
  EXPECT_EQ(kCaseTable.cases[kDiagonal].triangleCount(), 2);
  EXPECT_EQ(kCaseTable.cases[255 - kDiagonal].triangleCount(), 4);
}

TEST(Cases, TheCountingFormulaAgreesWithTheTable) {
  for (unsigned high = 0; high < 256; ++high) {
    CornerPlanes<std::uint64_t> planes{};
    for (int corner = 0; corner < 8; ++corner) {
      planes.corners[corner] = std::uint64_t{high >> corner & 1} << 63;
    }
    EXPECT_EQ(planes.caseAt(63), high);
    EXPECT_EQ(planes.triangleCount(planes.mixed()), kCaseTable.cases[high].triangleCount()) << high;
  }
}

}  // namespace
}  // namespace isoscope
