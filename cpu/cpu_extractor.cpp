// Classifies samples to one bit each, counts each row's vertices and triangles from the bits, scans
// the counts, and lets each row write its own part of the mesh.
#include "cpu/cpu_extractor.hpp"

#include <atomic>

#include "cpu/cpu_executor.hpp"
#include "cpu/row_kernels.hpp"
#include "geometry/volume_on.hpp"

namespace isoscope {

namespace {

class CpuExtractor final : public Extractor {
 public:
  MeshCounts extract(ResidentVolume& resident, const View& view, Level level, MeshSink& sink,
                     const Progress& progress) override {
    if (!view.hasCells()) {
      sink.fill({}, {});
      return {};
    }
    auto& volume = dynamic_cast<VolumeOn<CpuExecutor>&>(resident);
    const RowKernels kernels = rowKernels();
    RowJob job = prepare(volume, view, level);
    const std::int64_t rows = job.rowCount();
    const auto forRows = [&](auto&& kernel) {
      CpuExecutor::forRanges(rows, 32, [&](std::int64_t begin, std::int64_t end) {
        progress.throwIfCancelled();
        kernel(begin, end);
      });
    };

    std::atomic<bool> metMissing = false;
    forRows([&](std::int64_t begin, std::int64_t end) {
      if (kernels.classify(job, begin, end)) metMissing = true;
    });
    if (metMissing && job.usable.complete == nullptr) {
      CpuExecutor executor;
      volume.completeCells().find(executor, job.array, view);
      job.usable = volume.completeCells().usableIn(view, job.lattice);
    }

    forRows([&](std::int64_t begin, std::int64_t end) { kernels.count(job, begin, end); });
    firsts_[rows] = {};
    CpuExecutor::exclusiveScan(firsts_.data(), firsts_.size());

    sink.fill(firsts_[rows], [&](const MeshSpan& mesh) {
      forRows([&](std::int64_t begin, std::int64_t end) { kernels.emit(job, mesh, begin, end); });
    });
    return firsts_[rows];
  }

 private:
  // Sizes the scratch memory and sorts the bricks.
  RowJob prepare(VolumeOn<CpuExecutor>& volume, const View& view, Level level) {
    const VolumeInfo& info = volume.info();
    const Lattice lattice{view, info.grid.dims};
    RowJob job{volume.array(), lattice, toStored(level, info.type, info.scale),
               volume.completeCells().usableIn(view, lattice)};

    constexpr std::string_view kPurpose = "extracting the surface";
    bits_.reset(countOf(job.usable.wordDims()), kPurpose);
    firsts_.reset(job.rowCount() + 1, kPurpose);
    axisStarts_.reset(job.rowCount(), kPurpose);
    job.bits = bits_.data();
    job.firsts = firsts_.data();
    job.axisStarts = axisStarts_.data();

    if (const auto sorter = volume.brickSorter(lattice, job.level)) {
      const glm::ivec3 bricks = bricksCovering(lattice.dims);
      brickSides_.reset(countOf(bricks), kPurpose);
      CpuExecutor::forEach("sort bricks", bricks, [&](glm::ivec3 brick) {
        brickSides_[flatIndex(brick, bricks)] = (*sorter)(brick);
      });
      job.brickSides = brickSides_.data();
    }
    return job;
  }

  HostArray<Sides> brickSides_;
  HostArray<std::uint64_t> bits_;
  HostArray<MeshCounts> firsts_;
  HostArray<AxisStarts> axisStarts_;
};

}  // namespace

std::unique_ptr<Extractor> makeCpuExtractor() { return std::make_unique<CpuExtractor>(); }

}  // namespace isoscope
