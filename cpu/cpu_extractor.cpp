// Classifies samples to one bit each, counts each row's vertices and triangles from the bits, scans
// the counts, and lets each run of rows write its own part of the mesh.
#include "cpu/cpu_extractor.hpp"

#include <algorithm>
#include <atomic>

#include "cpu/cpu_executor.hpp"
#include "cpu/row_kernels.hpp"
#include "geometry/volume_on.hpp"

namespace isoscope {

namespace {

// Calls `work` on all cores for runs that cover the lattice. Each is long enough to fill batches of
// vertices, and short enough for a prompt cancel.
void forRuns(const RowJob& job, const Progress& progress, const std::function<void(RowRun)>& work) {
  constexpr int kRunPoints = 1 << 16;
  const glm::ivec3 dims = job.lattice.dims;
  const int runRows = divideRoundingUp(kRunPoints, dims.x);
  const std::int64_t perSlice = divideRoundingUp(dims.y, runRows);
  CpuExecutor::forRanges(perSlice * dims.z, 1, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t run = begin; run < end; ++run) {
      progress.throwIfCancelled();
      const int y = static_cast<int>(run % perSlice) * runRows;
      work({y, std::min(y + runRows, dims.y), static_cast<int>(run / perSlice)});
    }
  });
}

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
    Stages<CpuExecutor> stages{stageTimes()};

    stages.begin("classify");
    RowJob job = prepare(volume, view, level);
    std::atomic<bool> metMissing = false;
    forRuns(job, progress, [&](RowRun run) {
      if (kernels.classify(job, run)) metMissing = true;
    });
    if (metMissing && job.usable.complete == nullptr) {
      CpuExecutor executor;
      volume.completeCells().find(executor, job.array, view);
      job.usable = volume.completeCells().usableIn(view, job.lattice);
    }

    stages.begin("count");
    forRuns(job, progress, [&](RowRun run) { kernels.count(job, run); });

    stages.begin("scan");
    const std::int64_t rows = job.rowCount();
    firsts_[rows] = {};
    CpuExecutor::exclusiveScan(firsts_.data(), firsts_.size());

    stages.begin("emit");
    sink.fill(firsts_[rows], [&](const MeshSpan& mesh) {
      forRuns(job, progress, [&](RowRun run) { kernels.emit(job, run, mesh); });
    });
    stages.end();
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
    bits_.reset(countOf(job.usable.wordDims()) + RowJob::kSpareWords, kPurpose);
    std::fill(bits_.end() - RowJob::kSpareWords, bits_.end(), 0);
    firsts_.reset(job.rowCount() + 1, kPurpose);
    summaries_.reset(job.rowCount(), kPurpose);
    job.bits = bits_.data();
    job.firsts = firsts_.data();
    job.summaries = summaries_.data();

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
  HostArray<RowSummary> summaries_;
};

}  // namespace

std::unique_ptr<Extractor> makeCpuExtractor() { return std::make_unique<CpuExtractor>(); }

}  // namespace isoscope
