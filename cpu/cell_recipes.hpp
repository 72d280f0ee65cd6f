#pragma once

#include <array>
#include <cstdint>

#include "geometry/cases.hpp"

// The case table in the form that suits a walk along a row of cells. The edges at a cell's far x
// side are the next cell's near ones, so the cells of a row touch eight lines of edges. Each line's
// vertices are numbered in order of x, so one counter a line numbers them all.
namespace isoscope {

inline constexpr int kEdgeLines = 8;

/// The edge of a cell that starts at its near x side, on each line.
inline constexpr std::array<int, kEdgeLines> kNearEdges{0, 1, 2, 3, 4, 6, 8, 10};

struct alignas(64) CellRecipe {
  /// A triangle corner's vertex is the counter of its line plus its offset.
  std::array<std::uint8_t, 16> lines{};
  std::array<std::uint8_t, 16> offsets{};
  /// What passing the cell adds to each counter: 1 where the near edge crosses.
  std::array<std::uint8_t, kEdgeLines> steps{};
  std::uint32_t cornerCount = 0;
};

using CellRecipes = std::array<CellRecipe, 256>;

namespace derive {

constexpr CellRecipe cellRecipe(int high, bool insideIsHigh) {
  CellRecipe recipe;
  for (int line = 0; line < kEdgeLines; ++line) {
    const int start = startOfEdge(kNearEdges[line]);
    const int end = start | 1 << axisOfEdge(kNearEdges[line]);
    recipe.steps[line] = (high >> start ^ high >> end) & 1;
  }
  const CellCase cell = kCaseTable.cases[high];
  recipe.cornerCount = 3 * cell.triangleCount();
  for (int corner = 0; corner < 3 * cell.triangleCount(); ++corner) {
    const int edge =
        static_cast<int>(cell.triangle(corner / 3) >> shiftOfCorner(corner % 3, insideIsHigh) & 15);
    const int line = axisOfEdge(edge) == 0 ? edge : 2 + edge / 2;
    recipe.lines[corner] = static_cast<std::uint8_t>(line);
    recipe.offsets[corner] = edge == kNearEdges[line] ? 0 : recipe.steps[line];
  }
  return recipe;
}

constexpr CellRecipes cellRecipes(bool insideIsHigh) {
  CellRecipes recipes;
  for (int high = 0; high < 256; ++high) recipes[high] = cellRecipe(high, insideIsHigh);
  return recipes;
}

}  // namespace derive

/// Indexed like the case table.
inline constexpr CellRecipes kRecipesWithHighInside = derive::cellRecipes(true);
inline constexpr CellRecipes kRecipesWithLowInside = derive::cellRecipes(false);

}  // namespace isoscope
