#pragma once

#include <cmath>

#include "geometry/atomics.hpp"
#include "geometry/pieces/mesh_job.hpp"

// Lists the triangles that rays along x may meet. The mesh's box is divided into columns along x,
// and a column into a few cells for each of its rays, so most columns have no cell and list
// nothing.
namespace isoscope::pieces {

/// Stops a launch whose threads together take too many steps. A thread reports only whole batches,
/// so few ever do, and whether the limit is passed does not depend on their order.
struct StepBudget {
  static constexpr std::uint64_t kBatch = 1024;

  std::uint64_t* spent;
  std::uint64_t limit;

  /// Adds one to a thread's `steps`, and says whether it may go on.
  ISOSCOPE_HD bool allowsStep(std::uint64_t& steps) const {
    return ++steps % kBatch != 0 || atomic::add(spent, std::uint64_t{kBatch}) + kBatch <= limit;
  }
};

/// The cells of one column, in the order of x.
struct Column {
  std::uint32_t firstCell;
  std::uint32_t cells;
};

struct RayGrid {
  glm::dvec3 low;
  /// Takes a distance from `low` to a share of the box.
  glm::dvec3 inverseSize;
  /// Columns along y and z, and in x the number of cells at which one gets no more.
  glm::ivec3 dims;
  /// For each column and one more: its number of cells, and after a scan the first of them.
  std::uint32_t* firstCells = nullptr;

  /// Cubes, a few for each triangle, but not more columns than triangles.
  static RayGrid over(const Hull& hull, std::uint64_t triangles) {
    const glm::dvec3 extent = hull.high - hull.low;
    const double longest = std::max({extent.x, extent.y, extent.z, 1e-60});
    const glm::dvec3 size = glm::max(extent, longest * 1e-6);
    const double count = std::min(static_cast<double>(triangles), 1e8);
    const double side = std::max({std::cbrt(size.x * size.y * size.z / (4 * count)),
                                  std::sqrt(size.y * size.z / count), longest / count});
    return {hull.low, 1.0 / size, glm::ivec3{glm::max(size / side, 1.0)}};
  }

  std::size_t columnCount() const { return static_cast<std::size_t>(dims.y) * dims.z; }

  ISOSCOPE_HD int placeAlongY(double y) const {
    return partOf((y - low.y) * inverseSize.y, dims.y);
  }
  ISOSCOPE_HD int placeAlongZ(double z) const {
    return partOf((z - low.z) * inverseSize.z, dims.z);
  }
  ISOSCOPE_HD int columnOf(glm::dvec3 point) const {
    return placeAlongZ(point.z) * dims.y + placeAlongY(point.y);
  }
  ISOSCOPE_HD Column column(int index) const {
    return {firstCells[index], firstCells[index + 1] - firstCells[index]};
  }
  /// The column has a cell, and `x` may be infinite.
  ISOSCOPE_HD std::int64_t cellOf(Column within, double x) const {
    return std::int64_t{within.firstCell} +
           partOf((x - low.x) * inverseSize.x, static_cast<int>(within.cells));
  }

  ISOSCOPE_HD void addCellsAt(glm::dvec3 origin, std::uint32_t more) const {
    std::uint32_t* cells = firstCells + columnOf(origin);
    if (atomic::add(cells, more) >= static_cast<std::uint32_t>(dims.x)) atomic::add(cells, -more);
  }

 private:
  ISOSCOPE_HD static int partOf(double share, int parts) {
    return static_cast<int>(std::min(std::max(share * parts, 0.0), parts - 1.0));
  }
};

/// Counts a triangle in each cell that its box meets, and if there are `entries`, lists it there.
struct ListTriangles {
  MeshSpan mesh;
  RayGrid grid;
  StepBudget budget;
  /// For each cell. Listing takes them from the starts of the lists to their ends.
  std::uint64_t* counts;
  std::uint32_t* entries;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Triangle triangle = mesh.triangles[index];
    if (isCollapsed(triangle)) return;
    Hull hull;
    for (const std::uint32_t corner : triangle.corners) {
      const glm::dvec3 position = positionOf(mesh, corner);
      hull = hull + Hull{position, position};
    }
    const int firstY = grid.placeAlongY(hull.low.y);
    const int width = grid.placeAlongY(hull.high.y) - firstY + 1;
    const int lastZ = grid.placeAlongZ(hull.high.z);
    std::uint64_t steps = 0;
    for (int z = grid.placeAlongZ(hull.low.z); z <= lastZ && budget.allowsStep(steps); ++z) {
      const int first = z * grid.dims.y + firstY;
      if (grid.firstCells[first] == grid.firstCells[first + width]) continue;
      for (int column = first; column < first + width; ++column) {
        if (!listIn(grid.column(column), hull, index, steps)) return;
      }
    }
  }

 private:
  // False once the budget is spent.
  ISOSCOPE_HD bool listIn(Column column, const Hull& hull, std::int64_t triangle,
                          std::uint64_t& steps) const {
    if (column.cells == 0) return budget.allowsStep(steps);
    const std::int64_t last = grid.cellOf(column, hull.high.x);
    for (std::int64_t cell = grid.cellOf(column, hull.low.x); cell <= last; ++cell) {
      if (!budget.allowsStep(steps)) return false;
      const std::uint64_t place = atomic::add(counts + cell, std::uint64_t{1});
      if (entries != nullptr) entries[place] = static_cast<std::uint32_t>(triangle);
    }
    return true;
  }
};

}  // namespace isoscope::pieces
