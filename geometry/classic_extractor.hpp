#pragma once

#include <array>
#include <memory>

#include "geometry/cell_scan.hpp"
#include "geometry/classify_cells.hpp"
#include "geometry/edge_weld.hpp"
#include "geometry/histopyramid.hpp"
#include "geometry/unwelded_writer.hpp"
#include "geometry/volume_on.hpp"

namespace isoscope {

/// Classifies every cell, and leaves it to a `Method` to share the triangles out among threads:
///
///   countTriangles(job)  how many there are
///   emit(job, writer)    hands each of them to an UnweldedWriter or a WeldedWriter
///
/// Compile it without fused multiply-adds, or its vertices differ from the other extractors'.
template <Executor E, class Method>
class ClassicExtractor final : public Extractor {
 public:
  explicit ClassicExtractor(Welding welding) : welding_(welding) {
    const std::array lookups{CaseLookup::facingOut(false), CaseLookup::facingOut(true)};
    lookups_.reset(lookups.size(), "the table of cases");
    executor_.copyRows(lookups_.data(), sizeof lookups, lookups.data(), sizeof lookups,
                       sizeof lookups, 1);
    executor_.finish();
  }

  MeshCounts extract(ResidentVolume& resident, const View& view, Level level, MeshSink& sink,
                     const Progress& progress) override {
    progress.throwIfCancelled();
    if (!view.hasCells()) {
      sink.fill({}, {});
      return {};
    }
    const auto& volume = dynamic_cast<const VolumeOn<E>&>(resident);
    const VolumeInfo& info = volume.info();
    const Input input{volume.array(), Lattice{view, info.grid.dims},
                      toStored(level, info.type, info.scale)};
    try {
      return run(input, sink, progress);
    } catch (...) {
      executor_.finish();  // the next call may come from another thread, with another stream
      throw;
    }
  }

 private:
  struct Input {
    SampleArray array;
    Lattice lattice;
    StoredLevel level;
  };

  MeshCounts run(const Input& input, MeshSink& sink, const Progress& progress) {
    Stages<E> stages{stageTimes()};
    stages.begin("classify");
    const ClassicJob<E> job{executor_, classify(input, progress), stages, progress};
    MeshCounts counts{.triangles = method_.countTriangles(job)};
    const bool welds = welding_ == Welding::Needed && counts.triangles > 0;
    counts.vertices = welds ? weld_.countVertices(job) : 3 * counts.triangles;
    stages.end();

    sink.fill(counts, [&](const MeshSpan& mesh) {
      visitSampleType(input.array.type, [&]<class T>(T) {
        write(job, VertexPlacer<T>{input.array, input.lattice, input.level}, mesh);
      });
      stages.end();
    });
    executor_.finish();
    return counts;
  }

  CellCases classify(const Input& input, const Progress& progress) {
    const glm::ivec3 dims = (input.lattice.dims + 1) / 2;
    blocks_.reset(countOf(dims), ClassicJob<E>::kPurpose);
    visitSampleType(input.array.type, [&]<class T>(T) {
      executor_.forEach(
          "classify cells", dims,
          ClassifyCells<T>{input.array, input.lattice, input.level, blocks_.data(), dims},
          progress);
    });
    return {blocks_.data(), dims, lookups_.data() + (input.level.insideIsHigh ? 1 : 0)};
  }

  template <class T>
  void write(const ClassicJob<E>& job, const VertexPlacer<T>& place, const MeshSpan& mesh) {
    if (welding_ == Welding::Needed) {
      weld_.writeVertices(job, place, mesh);
      method_.emit(job, weld_.writerFor(job, mesh));
    } else {
      method_.emit(job, UnweldedWriter<T>{place, mesh.vertices});
      executor_.forEachIndex("number corners", static_cast<std::int64_t>(mesh.counts.triangles),
                             NumberCorners{mesh.triangles}, job.progress);
    }
  }

  Welding welding_;
  E executor_;
  typename E::template Buffer<CaseLookup> lookups_;
  typename E::template Buffer<CaseBlock> blocks_;
  Method method_;
  EdgeWeld<E> weld_;
};

/// `kind` is Scan or Histopyramid.
template <Executor E>
std::unique_ptr<Extractor> makeClassicExtractor(ExtractorKind kind, Welding welding) {
  if (kind == ExtractorKind::Scan)
    return std::make_unique<ClassicExtractor<E, CellScan<E>>>(welding);
  return std::make_unique<ClassicExtractor<E, Histopyramid<E>>>(welding);
}

}  // namespace isoscope
