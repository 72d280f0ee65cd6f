// Writes the vertices of a run of rows: lists crossing edges, gathers their samples, and places a
// batch at a time.
#if defined(ISOSCOPE_EMIT_VERTICES) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_EMIT_VERTICES
#undef ISOSCOPE_EMIT_VERTICES
#else
#define ISOSCOPE_EMIT_VERTICES
#endif

#include "cpu/cell_row-inl.hpp"
#include "cpu/edge_batch-inl.hpp"
#include "cpu/gather_edges-inl.hpp"
#include "cpu/stream_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

/// Appends `first` plus the place of each set bit to a list with room for kBits more.
/// Writing a few whether or not they exist is cheaper than mispredicting how many do.
HWY_INLINE int* appendPlaces(Word bits, int first, int* list) {
  int* const end = list + countBits(bits);
  do {
    for (int blind = 0; blind < 4; ++blind, bits &= bits - 1) {
      // The top bit stops compilers from branching on the case of no bit.
      *list++ = first + std::countr_zero(bits | Word{1} << (kBits - 1));
    }
  } while (bits != 0);
  return end;
}

/// Turns the crossing edges of a slice's consecutive rows into vertices.
template <class Value>
class VertexWriter {
  using Batch = EdgeBatch<Value>;

 public:
  using Gather = void (*)(const RowJob&, const EdgeLine&, Batch&);

  VertexWriter(const RowJob& job, Gather gather, int z, Vertex* vertices)
      : writer_(&vertices->position.x), job_(job), gather_(gather), z_(z) {}

  HWY_NOINLINE void addRow(int y) {
    const CellRow cells{job_, y, z_};
    addEdges<0>(cells, y);
    addEdges<1>(cells, y);
    addEdges<2>(cells, y);
  }

  void finish() {
    flush();
    writer_.finish();
  }

 private:
  template <int Axis>
  HWY_INLINE void addEdges(const CellRow& cells, int y) {
    int* end = &batch_.x[count_];
    cells.forBusyWords([&](int word) HWY_ATTR {
      if (HWY_UNLIKELY(end > &batch_.x[Batch::kCapacity - kBits])) {
        gatherListed(end, y, Axis);
        flush();
        end = batch_.x.data();
      }
      const Word edges = cells.planes(word).crossing(0, Axis) & cells.usable(word).edges[Axis];
      end = appendPlaces(edges, word * kBits, end);
    });
    gatherListed(end, y, Axis);
  }

  HWY_INLINE void gatherListed(const int* end, int y, int axis) {
    const EdgeLine line{y, z_, axis, count_, static_cast<int>(end - batch_.x.data())};
    if (line.begin == line.end) return;
    count_ = line.end;
    gather_(job_, line, batch_);
  }

  HWY_NOINLINE void flush() {
    const BatchPlacer<Value> placer{batch_, count_};
    if (floatHolds(job_.array.type)) placer.findShares(EdgeLevel<float>{job_.level.value});
    std::array<int, Batch::kCapacity> declined;
    const int* end =
        placer.findDirections(job_.lattice.margin, job_.level.risesInward, declined.data());
    float* vertices = writer_.room();
    placer.write(job_.lattice, z_, vertices);
    for (const int* edge = declined.data(); edge != end; ++edge) {
      const Vertex vertex =
          placeCarefully(job_, {batch_.x[*edge], batch_.y[*edge], z_}, batch_.axis[*edge]);
      std::memcpy(vertices + 4 * *edge, &vertex, sizeof vertex);
    }
    writer_.keepUpTo(vertices + 4 * count_);
    count_ = 0;
  }

  Batch batch_{};
  StreamWriter<float, std::size_t{4} * Batch::kCapacity> writer_;
  const RowJob& job_;
  Gather gather_;
  int z_;
  int count_ = 0;
};

/// `vertices` is the run's first.
template <class Value>
HWY_NOINLINE void emitVertices(const RowJob& job, RowRun run, Vertex* vertices,
                               typename VertexWriter<Value>::Gather gather) {
  VertexWriter<Value> writer{job, gather, run.z, vertices};
  for (int y = run.firstY; y < run.endY; ++y) {
    const std::int64_t row = job.rowAt(y, run.z);
    if (job.firsts[row].vertices < job.firsts[row + 1].vertices) writer.addRow(y);
  }
  writer.finish();
}

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
