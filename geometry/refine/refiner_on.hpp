#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "geometry/refine/adjacency.hpp"
#include "geometry/refine/child_triangles.hpp"
#include "geometry/refine/host_room.hpp"
#include "geometry/refine/taubin.hpp"
#include "geometry/refiner.hpp"

namespace isoscope::refining {

/// Compile it without fused multiply-adds, and both processors give the same bytes.
template <Executor E>
class RefinerOn final : public Refiner {
 public:
  MeshCounts refine(const MeshSpan& mesh, const glm::dmat4& indexToWorld,
                    const Refinement& refinement, MeshSink& sink,
                    const Progress& progress) override {
    progress.throwIfCancelled();
    checkRefinement(mesh.counts, refinement);
    if (mesh.counts.triangles == 0) return writeNothing(sink);
    // A GPU meets a lack of memory within milliseconds; a CPU would first work through the levels.
    if (kIsOnHost && refinement.subdivisionLevels > 0 && !refinement.tolerance) {
      checkHostRoom(mesh.counts.triangles << 2 * refinement.subdivisionLevels, mostTriangles_);
    }
    try {
      Stages<E> stages{stageTimes()};
      const MeshCounts counts =
          run({executor_, stages, progress}, mesh, indexToWorld, refinement, sink);
      executor_.finish();
      mostTriangles_ = std::max(mostTriangles_, counts.triangles);
      return counts;
    } catch (...) {
      executor_.finish();  // the next call may come from another thread, with another stream
      throw;
    }
  }

 private:
  static constexpr bool kIsOnHost =
      std::is_same_v<typename E::template Buffer<int>, HostArray<int>>;

  MeshCounts run(const Job<E>& job, const MeshSpan& mesh, const glm::dmat4& indexToWorld,
                 const Refinement& refinement, MeshSink& sink) {
    const Walls walls{refinement.walls};
    Surface surface = adjacency_.build(job, mesh, walls, levels_[0]);
    if (surface.triangleCount == 0) return writeNothing(sink);
    if (refinement.smoothingRounds > 0) {
      Vertex* smoothed = sized(levels_[0].vertices, surface.vertexCount);
      taubin_.smooth(job, surface, adjacency_.ringSizes(), walls, refinement.smoothingRounds,
                     smoothed);
      surface.vertices = smoothed;
    }

    std::optional<Gauge> gauge;
    if (refinement.tolerance) gauge.emplace(indexToWorld, *refinement.tolerance);
    for (int level = 1; level <= refinement.subdivisionLevels; ++level) {
      const Division division = splitter_.plan(job, surface, gauge);
      if (division.counts == countsOf(surface)) break;
      SurfaceArrays<E>& arrays = levels_[level % 2];
      const Placed placed = place(job, division, arrays);
      if (level == refinement.subdivisionLevels) return write(job, placed, sink);
      surface = connect(job, placed, arrays);
    }
    return write(job, surface, sink);
  }

  static MeshCounts countsOf(const Surface& surface) {
    return {static_cast<std::uint64_t>(surface.vertexCount),
            static_cast<std::uint64_t>(surface.triangleCount)};
  }

  static Placed place(const Job<E>& job, const Division& division, SurfaceArrays<E>& arrays) {
    job.stages.begin("place vertices");
    Vertex* vertices = sized(arrays.vertices, static_cast<std::int64_t>(division.counts.vertices));
    job.forEach("place old", division.parent.vertexCount, PlaceOld{division, vertices});
    job.forEach("place new", division.parent.triangleCount, PlaceNew{division, vertices});
    return {division, vertices};
  }

  static Surface connect(const Job<E>& job, const Placed& placed, SurfaceArrays<E>& arrays) {
    job.stages.begin("derive adjacency");
    const Children children{placed.division};
    const Surface& parent = placed.division.parent;
    const auto vertexCount = static_cast<std::int64_t>(placed.division.counts.vertices);
    const auto triangleCount = static_cast<std::int64_t>(placed.division.counts.triangles);
    Triangle* triangles = sized(arrays.triangles, triangleCount);
    Links* links = sized(arrays.links, triangleCount);
    Star* stars = sized(arrays.stars, vertexCount);
    job.forEach("write children", 4 * parent.triangleCount, WriteChildren{children, triangles});
    job.forEach("link children", 4 * parent.triangleCount, LinkChildren{children, links});
    job.forEach("star old", parent.vertexCount, StarOld{children, stars});
    job.forEach("star new", parent.triangleCount, StarNew{children, stars});
    return {placed.vertices, triangles, links, stars, vertexCount, triangleCount};
  }

  static MeshCounts write(const Job<E>& job, const Placed& placed, MeshSink& sink) {
    const Surface& parent = placed.division.parent;
    return fill(job, placed.division.counts, sink, [&](const MeshSpan& mesh) {
      job.forEach("write old", parent.vertexCount, WriteOldWithNormals{placed, mesh.vertices});
      job.forEach("write new", parent.triangleCount, WriteNewWithNormals{placed, mesh.vertices});
      job.stages.begin("triangles");
      job.forEach("write children", 4 * parent.triangleCount,
                  WriteChildren{{placed.division}, mesh.triangles});
    });
  }

  static MeshCounts write(const Job<E>& job, const Surface& surface, MeshSink& sink) {
    return fill(job, countsOf(surface), sink, [&](const MeshSpan& mesh) {
      job.forEach("write vertices", surface.vertexCount, WriteWithNormals{surface, mesh.vertices});
      job.stages.begin("triangles");
      job.executor.copy(mesh.triangles, surface.triangles,
                        mesh.counts.triangles * sizeof(Triangle));
    });
  }

  template <class Writer>
  static MeshCounts fill(const Job<E>& job, MeshCounts counts, MeshSink& sink,
                         const Writer& writer) {
    job.stages.end();
    sink.fill(counts, [&](const MeshSpan& mesh) {
      job.stages.begin("normals");
      writer(mesh);
      job.stages.end();
    });
    return counts;
  }

  static MeshCounts writeNothing(MeshSink& sink) {
    sink.fill({}, {});
    return {};
  }

  E executor_;
  Adjacency<E> adjacency_;
  Taubin<E> taubin_;
  Splitter<E> splitter_;
  std::array<SurfaceArrays<E>, 2> levels_;  // the even and the odd
  std::uint64_t mostTriangles_ = 0;         // of any result, whose scratch is still held
};

}  // namespace isoscope::refining
