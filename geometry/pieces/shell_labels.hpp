#pragma once

#include "geometry/atomics.hpp"
#include "geometry/pieces/mesh_job.hpp"
#include "geometry/pieces/shell.hpp"

// Connected components by a concurrent union-find, after Jaiganesh and Burtscher, "A
// high-performance connected components implementation for GPUs" (2018). A parent is never higher
// than its child, so whatever the threads do, a shell's root is its lowest vertex.
namespace isoscope::pieces {

struct PlantVertices {
  std::uint32_t* parents;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    parents[vertex] = static_cast<std::uint32_t>(vertex);
  }
};

/// Does most of the joining with plain stores, of which any may win.
struct HookCorners {
  const Triangle* triangles;
  std::uint32_t* parents;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Triangle triangle = triangles[index];
    if (isCollapsed(triangle)) return;
    const auto [low, middle, high] = SortedCorners::of(triangle);
    atomic::store(parents + middle, low);
    atomic::store(parents + high, low);
  }
};

/// Points a vertex at its root. It publishes each step, so threads on one path halve its length.
struct FlattenTrees {
  std::uint32_t* parents;
  /// If not null, set to 1 at each root that has a child.
  std::uint32_t* isShell;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    std::uint32_t root = atomic::peek(parents + vertex);
    while (atomic::peek(parents + root) != root) {
      root = atomic::load(parents + root);
      atomic::store(parents + vertex, root);
    }
    if (isShell != nullptr && root != vertex && atomic::peek(isShell + root) == 0) {
      atomic::store(isShell + root, 1U);
    }
  }
};

struct JoinCorners {
  const Triangle* triangles;
  std::uint32_t* parents;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const Triangle triangle = triangles[index];
    if (isCollapsed(triangle)) return;
    const std::uint32_t a = atomic::peek(parents + triangle.corners[0]);
    const std::uint32_t b = atomic::peek(parents + triangle.corners[1]);
    const std::uint32_t c = atomic::peek(parents + triangle.corners[2]);
    if (b != a) join(a, b);
    if (c != a && c != b) join(a, c);
  }

 private:
  // A vertex of the same tree that was a root at some time. It splits the path on the way.
  ISOSCOPE_HD std::uint32_t rootOf(std::uint32_t vertex) const {
    std::uint32_t parent = atomic::peek(parents + vertex);
    while (parent != vertex) {
      const std::uint32_t above = atomic::peek(parents + parent);
      if (above != parent) atomic::store(parents + vertex, above);
      vertex = parent;
      parent = above;
    }
    return vertex;
  }

  ISOSCOPE_HD void join(std::uint32_t one, std::uint32_t other) const {
    one = rootOf(one);
    other = rootOf(other);
    while (one != other) {
      const std::uint32_t low = std::min(one, other);
      const std::uint32_t high = std::max(one, other);
      const std::uint32_t parent = atomic::replace(parents + high, high, low);
      if (parent == high) return;
      one = rootOf(parent);
      other = rootOf(low);
    }
  }
};

struct NumberShells {
  const std::uint32_t* shellsBefore;
  std::uint32_t* labels;  ///< Each vertex's root, which it replaces.

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const std::uint32_t* before = shellsBefore + labels[vertex];
    labels[vertex] = before[0] != before[1] ? before[0] : kNoShell;
  }
};

/// Shells are numbered in the order of their lowest vertices.
struct ShellLabels {
  /// kNoShell for an unused vertex.
  const std::uint32_t* ofVertex = nullptr;
  std::uint32_t shells = 0;

  ISOSCOPE_HD std::uint32_t of(Triangle triangle) const {
    return isCollapsed(triangle) ? kNoShell : ofVertex[triangle.corners[0]];
  }
};

template <Executor E>
class ShellLabeller {
 public:
  /// Valid until the next call.
  ShellLabels label(const MeshJob<E>& job) {
    constexpr std::string_view kPurpose = "finding the mesh's pieces";
    const auto [vertices, triangles] = job.mesh.counts;
    job.stages.begin("label");
    labels_.reset(vertices, kPurpose);
    job.resetToZero(shellsBefore_, vertices + 1, kPurpose);
    std::uint32_t* parents = labels_.data();
    job.forEach("plant vertices", vertices, PlantVertices{parents});
    job.forEach("hook corners", triangles, HookCorners{job.mesh.triangles, parents});
    job.forEach("flatten trees", vertices, FlattenTrees{parents, nullptr});
    job.forEach("join corners", triangles, JoinCorners{job.mesh.triangles, parents});
    job.forEach("flatten shells", vertices, FlattenTrees{parents, shellsBefore_.data()});
    job.executor.exclusiveScan(shellsBefore_.data(), vertices + 1);
    job.forEach("number shells", vertices, NumberShells{shellsBefore_.data(), parents});
    return {labels_.data(), fetch(job.executor, shellsBefore_.data() + vertices)};
  }

 private:
  typename E::template Buffer<std::uint32_t> labels_;
  typename E::template Buffer<std::uint32_t> shellsBefore_;
};

}  // namespace isoscope::pieces
