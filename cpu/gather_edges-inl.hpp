// Reads the samples around crossing edges. Of writing vertices, only this depends on their type.
#if defined(ISOSCOPE_GATHER_EDGES) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_GATHER_EDGES
#undef ISOSCOPE_GATHER_EDGES
#else
#define ISOSCOPE_GATHER_EDGES
#endif

#include "cpu/edge_batch-inl.hpp"
#include "geometry/vertex_placer.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

/// For the other types, gathering finds the shares and rises itself, in double.
constexpr bool floatHolds(SampleType type) {
  return type != SampleType::UInt32 && type != SampleType::Int32 && type != SampleType::Float64;
}

template <class T>
using BatchValue = std::conditional_t<sizeof(T) <= 2, int, float>;

/// The edges begin ... end of a batch, which start in one row and run along one axis.
struct EdgeLine {
  int y;
  int z;
  int axis;
  int begin;
  int end;
};

template <class T>
HWY_INLINE void gatherEdge(const RowJob& job, const T* from, glm::vec<3, std::int64_t> stride,
                           std::int64_t alongEdge, EdgeBatch<BatchValue<T>>& batch,
                           std::int64_t edge) {
  using Value = BatchValue<T>;
  constexpr bool kFloatHolds = floatHolds(sampleTypeOf<T>());
  using Exact = std::conditional_t<kFloatHolds, Value, double>;
  const auto difference = [](Exact after, Exact before)
                              HWY_ATTR { return static_cast<Value>(after - before); };
  const T* sample = from;
  for (int end = 0; end < 2; ++end, sample += alongEdge) {
    if constexpr (kFloatHolds) batch.samples[end][edge] = Value{*sample};
    batch.differences[end][0][edge] = difference(sample[stride.x], sample[-stride.x]);
    batch.differences[end][1][edge] = difference(sample[stride.y], sample[-stride.y]);
    batch.differences[end][2][edge] = difference(sample[stride.z], sample[-stride.z]);
  }
  if constexpr (!kFloatHolds) {
    using Level = EdgeLevel<double>;
    const double start = Level::bounded(*from);
    batch.shares[edge] = static_cast<float>((Level::bounded(job.level.value) - start) /
                                            (Level::bounded(from[alongEdge]) - start));
    batch.rises[edge] = difference(from[alongEdge], *from);
  }
}

/// Fills in a line's edges, whose x is listed.
template <class T>
void gatherEdges(const RowJob& job, const EdgeLine& listed, EdgeBatch<BatchValue<T>>& batch) {
  const EdgeLine line = listed;
  for (int edge = line.begin; edge < line.end; edge += static_cast<int>(hn::Lanes(IntTag{}))) {
    hn::StoreU(splat(line.y), IntTag{}, &batch.y[edge]);
    hn::StoreU(splat(line.axis), IntTag{}, &batch.axis[edge]);
  }

  // The half-open box of points whose edge has all its neighbours.
  const Lattice& lattice = job.lattice;
  const glm::ivec3 low = lattice.firstReadable + 1 + lattice.pad;
  const glm::ivec3 high = lattice.lastReadable + lattice.pad -
                          glm::ivec3{line.axis == 0, line.axis == 1, line.axis == 2};
  const bool inBox =
      low.x < high.x && line.y >= low.y && line.y < high.y && line.z >= low.z && line.z < high.z;
  const unsigned width = inBox ? high.x - low.x : 0;

  const auto samples = lattice.samplesOf<T>(job.array);
  const auto stride = samples.stride;
  const std::int64_t alongEdge = stride[line.axis];
  const T* row = inBox ? &samples[glm::ivec3{low.x, line.y, line.z} - lattice.pad] : samples.first;
  // The surface will be in much the same place a few rows on. There, the next two slices are the
  // ones that earlier rows may not have brought into the cache.
  const std::size_t inNextSlice = (stride.z + 4 * stride.y) * sizeof(T);
  const std::size_t inSliceAfter = (2 * stride.z + 3 * stride.y) * sizeof(T);
  for (std::int64_t edge = line.begin; edge < line.end; ++edge) {
    const unsigned x = batch.x[edge] - low.x;
    if (HWY_LIKELY(x < width)) {
      const T* from = row + x * stride.x;
      prefetch(from, inNextSlice);
      prefetch(from, inSliceAfter);
      gatherEdge(job, from, stride, alongEdge, batch, edge);
    } else {
      batch.clear(edge);
    }
  }
}

inline Vertex placeCarefully(const RowJob& job, glm::ivec3 point, int axis) {
  return visitSampleType(job.array.type, [&]<class T>(T) {
    return VertexPlacer<T>{job.array, job.lattice, job.level}.carefully(point, axis);
  });
}

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
