#pragma once

#include "geometry/pieces/axis_ray.hpp"
#include "geometry/pieces/ray_grid.hpp"
#include "geometry/pieces/shell_describer.hpp"

// A ray that leaves a shell from its furthest vertex never meets that shell again, so the first
// one that it does meet bounds the same region. Ray 2 s + e starts at end e of shell s.
namespace isoscope::pieces {

struct ShellRays {
  MeshSpan mesh;
  Shell* shells;
  const ShellBox* boxes;
  /// Rays are moved aside toward it, so that one in the plane of a wall meets the rims there.
  glm::dvec3 centre;
  bool findsIslands;

  ISOSCOPE_HD bool isCast(std::int64_t ray) const {
    return shells[ray / 2].kind != ShellKind::Outer || (findsIslands && ray % 2 == 0);
  }

  ISOSCOPE_HD AxisRay operator[](std::int64_t ray) const {
    const auto end = static_cast<int>(ray % 2);
    const glm::dvec3 origin = positionOf(mesh, boxes[ray / 2].vertexAt(end));
    return {origin, {1 - 2 * end, origin.y < centre.y ? 1 : -1, origin.z < centre.z ? 1 : -1}};
  }
};

struct CountRays {
  ShellRays rays;
  RayGrid grid;
  std::uint32_t cellsPerRay;

  ISOSCOPE_HD void operator()(std::int64_t ray) const {
    if (rays.isCast(ray)) grid.addCellsAt(rays[ray].origin, cellsPerRay);
  }
};

struct Hit {
  double distance = std::numeric_limits<double>::infinity();
  std::uint32_t shell = kNoShell;

  ISOSCOPE_HD void keepNearer(const Hit& other) {
    if (other.distance < distance || (other.distance == distance && other.shell < shell)) {
      *this = other;
    }
  }
};

struct CastRays {
  ShellRays rays;
  ShellLabels labels;
  RayGrid grid;
  StepBudget budget;
  const std::uint64_t* listEnds;
  const std::uint32_t* entries;
  /// A ray that grazes a shell meets a front and a back no further apart than this.
  double grazing;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    if (!rays.isCast(index)) return;
    const AxisRay ray = rays[index];
    const Column column = grid.column(grid.columnOf(ray.origin));
    Nearest nearest;
    std::uint64_t steps = 0;
    for (std::int64_t cell = grid.cellOf(column, ray.origin.x);; cell += 1 - index % 2 * 2) {
      if (!search(cell, ray, nearest, steps)) return;
      const double reach = std::min(nearest.front.distance, nearest.back.distance) + grazing;
      const std::int64_t last = grid.cellOf(column, ray.origin.x + ray.signs.x * reach);
      if (index % 2 == 0 ? cell >= last : cell <= last) break;
    }
    Shell& shell = rays.shells[index / 2];
    shell.neighbours[index % 2] = neighbourOf(shell.kind, nearest);
  }

 private:
  struct Nearest {
    Hit front;
    Hit back;
  };

  // False once the budget is spent.
  ISOSCOPE_HD bool search(std::int64_t cell, const AxisRay& ray, Nearest& nearest,
                          std::uint64_t& steps) const {
    const std::uint64_t end = listEnds[cell];
    for (std::uint64_t entry = cell == 0 ? 0 : listEnds[cell - 1]; entry < end; ++entry) {
      if (!budget.allowsStep(steps)) return false;
      const Triangle triangle = rays.mesh.triangles[entries[entry]];
      const Crossing crossing = ray.cross(rays.mesh, triangle);
      if (crossing.distance == Crossing{}.distance) continue;
      const Hit hit{crossing.distance, labels.of(triangle)};
      if (crossing.leavesSolid) {
        nearest.back.keepNearer(hit);
      } else {
        nearest.front.keepNearer(hit);
      }
    }
    return budget.allowsStep(steps);
  }

  // A ray from a closed shell is known to start in empty space or in solid. One from an open shell
  // may do either, and only a clear hit tells which.
  ISOSCOPE_HD std::uint32_t neighbourOf(ShellKind kind, const Nearest& nearest) const {
    const Hit& front = nearest.front;
    const Hit& back = nearest.back;
    if (kind == ShellKind::Outer) {
      return front.distance <= back.distance + grazing ? front.shell : kNoShell;
    }
    const double slack = kind == ShellKind::Cavity ? grazing : -grazing;
    return back.distance <= front.distance + slack ? back.shell : kNoShell;
  }
};

template <Executor E>
class NeighbourFinder {
 public:
  /// Fills in the shells' neighbours; those of Outer shells only if it `findsIslands`.
  void find(const MeshJob<E>& job, const ShellLabels& labels, const DescribedShells& described,
            bool findsIslands) {
    constexpr std::string_view kPurpose = "finding the mesh's cavities";
    const ShellCensus& census = described.census;
    if (labels.shells < 2 || census.cavities + census.open == 0) return;
    const std::uint64_t triangles = job.mesh.counts.triangles;
    const std::size_t rayCount = 2 * std::size_t{labels.shells};
    const ShellRays rays{job.mesh, described.shells, described.boxes,
                         (census.hull.low + census.hull.high) / 2.0,
                         findsIslands && census.cavities > 0};

    job.stages.begin("grid");
    RayGrid grid = RayGrid::over(census.hull, triangles);
    job.resetToZero(firstCells_, grid.columnCount() + 1, kPurpose);
    grid.firstCells = firstCells_.data();
    // A GPU waits for the ray with the longest lists, so a few rays get many short cells.
    const auto cellsPerRay =
        static_cast<std::uint32_t>(std::clamp<std::uint64_t>(triangles / 16 / rayCount, 1, 64));
    job.forEach("count rays", rayCount, CountRays{rays, grid, cellsPerRay});
    job.executor.exclusiveScan(grid.firstCells, firstCells_.size());

    // After the cells' counts come their total, and the steps of each launch.
    const std::size_t maxCells = rayCount * cellsPerRay;
    job.resetToZero(counts_, maxCells + 4, kPurpose);
    std::uint64_t* total = counts_.data() + maxCells;
    const std::uint64_t limit = kSpareSteps + kStepsPerTriangle * triangles;
    job.forEach("count triangles", triangles,
                ListTriangles{job.mesh, grid, {total + 1, limit}, counts_.data(), nullptr});
    job.executor.exclusiveScan(counts_.data(), maxCells + 1);
    const auto [entries, steps] = fetch(job.executor, reinterpret_cast<const Counted*>(total));
    refuseBeyond(limit, std::max(entries, steps));
    entries_.reset(entries, kPurpose);
    job.forEach("list triangles", triangles,
                ListTriangles{job.mesh, grid, {total + 2, limit}, counts_.data(), entries_.data()});

    job.stages.begin("rays");
    const double grazing = 1e-12 * (census.hull.high.x - census.hull.low.x);
    job.forEach(
        "cast rays", rayCount,
        CastRays{rays, labels, grid, {total + 3, limit}, counts_.data(), entries_.data(), grazing});
    refuseBeyond(limit, fetch(job.executor, total + 3));
  }

 private:
  static constexpr std::uint64_t kSpareSteps = 1 << 26;
  static constexpr std::uint64_t kStepsPerTriangle = 64;

  struct Counted {
    std::uint64_t entries;
    std::uint64_t steps;
  };

  static void refuseBeyond(std::uint64_t limit, std::uint64_t steps) {
    if (steps <= limit) return;
    throw LimitError(
        "the mesh's shells overlap too much to tell which lies in which; split it into smaller "
        "meshes");
  }

  typename E::template Buffer<std::uint32_t> firstCells_;
  typename E::template Buffer<std::uint64_t> counts_;
  typename E::template Buffer<std::uint32_t> entries_;
};

}  // namespace isoscope::pieces
