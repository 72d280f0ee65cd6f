// Highway compiles this file, and the -inl.hpp files with it, once per instruction set. The bit
// logic gains from that too: the baseline has no instruction to count bits.
#include "cpu/row_kernels.hpp"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS HWY_SSSE3  // too few processors stop there to pay for its build time
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/row_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "cpu/classify_rows-inl.hpp"
#include "cpu/count_rows-inl.hpp"
#include "cpu/emit_triangles-inl.hpp"
#include "cpu/emit_vertices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {
namespace {

bool classify(const RowJob& job, RowRun run) {
  return visitSampleType(job.array.type, [&]<class T>(T) { return classifyRows<T>(job, run); });
}

void emit(const RowJob& job, RowRun run, const MeshSpan& mesh) {
  const MeshCounts first = job.firsts[job.rowAt(run.firstY, run.z)];
  if (first == job.firsts[job.rowAt(run.endY, run.z)]) return;
  visitSampleType(job.array.type, [&]<class T>(T) {
    emitVertices<BatchValue<T>>(job, run, mesh.vertices + first.vertices, gatherEdges<T>);
  });
  emitTriangles(job, run, mesh.triangles + first.triangles);
  hwy::FlushStream();
}

RowKernels kernels() { return {hwy::TargetName(HWY_TARGET), classify, countRows, emit}; }

}  // namespace
}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoscope {

HWY_EXPORT(kernels);

RowKernels rowKernels() { return HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace isoscope
#endif
