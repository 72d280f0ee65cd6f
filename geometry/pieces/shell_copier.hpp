#pragma once

#include "geometry/pieces/shell_labels.hpp"

// Copies some of a mesh's shells: mark, scan, emit. After the scan, an item is kept if the entry
// that follows its own is larger.
namespace isoscope::pieces {

struct MarkKept {
  MeshSpan mesh;
  ShellLabels labels;
  const std::uint32_t* isKept;  ///< By shell.
  std::uint32_t* vertexMarks;
  std::uint32_t* triangleMarks;

  /// Also writes the entry after the last of each.
  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const auto place = static_cast<std::uint64_t>(index);
    const MeshCounts counts = mesh.counts;
    if (place <= counts.vertices) {
      vertexMarks[index] = place < counts.vertices ? markOf(labels.ofVertex[index]) : 0;
    }
    if (place <= counts.triangles) {
      triangleMarks[index] =
          place < counts.triangles ? markOf(labels.of(mesh.triangles[index])) : 0;
    }
  }

 private:
  ISOSCOPE_HD std::uint32_t markOf(std::uint32_t shell) const {
    return shell == kNoShell ? 0 : isKept[shell];
  }
};

struct CopyVertices {
  const Vertex* from;
  const std::uint32_t* places;
  Vertex* to;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    if (places[index] != places[index + 1]) to[places[index]] = from[index];
  }
};

struct CopyTriangles {
  const Triangle* from;
  const std::uint32_t* places;
  const std::uint32_t* vertexPlaces;
  Triangle* to;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    if (places[index] == places[index + 1]) return;
    const auto [a, b, c] = from[index].corners;
    to[places[index]] = {{vertexPlaces[a], vertexPlaces[b], vertexPlaces[c]}};
  }
};

template <Executor E>
class ShellCopier {
 public:
  /// `isKept` is 0 or 1 for each shell, in the executor's memory.
  void copy(const MeshJob<E>& job, const ShellLabels& labels, const std::uint32_t* isKept,
            MeshSink& sink) {
    constexpr std::string_view kPurpose = "dropping pieces of the mesh";
    const MeshSpan& from = job.mesh;
    const MeshCounts counts = from.counts;
    job.stages.begin("mark");
    vertexPlaces_.reset(counts.vertices + 1, kPurpose);
    trianglePlaces_.reset(counts.triangles + 1, kPurpose);
    job.forEach("mark kept", std::max(counts.vertices, counts.triangles) + 1,
                MarkKept{from, labels, isKept, vertexPlaces_.data(), trianglePlaces_.data()});
    job.executor.exclusiveScan(vertexPlaces_.data(), vertexPlaces_.size());
    job.executor.exclusiveScan(trianglePlaces_.data(), trianglePlaces_.size());
    const MeshCounts kept{fetch(job.executor, vertexPlaces_.data() + counts.vertices),
                          fetch(job.executor, trianglePlaces_.data() + counts.triangles)};
    job.stages.end();

    sink.fill(kept, [&](const MeshSpan& to) {
      job.stages.begin("copy");
      job.forEach("copy vertices", counts.vertices,
                  CopyVertices{from.vertices, vertexPlaces_.data(), to.vertices});
      job.forEach("copy triangles", counts.triangles,
                  CopyTriangles{from.triangles, trianglePlaces_.data(), vertexPlaces_.data(),
                                to.triangles});
      job.stages.end();
    });
  }

 private:
  typename E::template Buffer<std::uint32_t> vertexPlaces_;
  typename E::template Buffer<std::uint32_t> trianglePlaces_;
};

}  // namespace isoscope::pieces
