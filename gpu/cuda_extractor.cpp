#include "gpu/cuda_extractor.hpp"

#include <limits>

#include "core/error.hpp"
#include "geometry/volume_on.hpp"
#include "gpu/brick_kernels.hpp"
#include "gpu/cuda_executor.hpp"

namespace isoscope {

extern template class VolumeOn<CudaExecutor>;
extern template class CompleteCells<CudaExecutor>;

namespace {

constexpr std::string_view kPurpose = "extracting the surface";

class CudaExtractor final : public Extractor {
 public:
  MeshCounts extract(ResidentVolume& resident, const View& view, Level level, MeshSink& sink,
                     const Progress& progress) override {
    progress.throwIfCancelled();
    if (!view.hasCells()) {
      sink.fill({}, {});
      return {};
    }
    auto& volume = dynamic_cast<VolumeOn<CudaExecutor>&>(resident);
    Stages<CudaExecutor> stages{stageTimes()};
    BrickJob job = prepare(volume, view, level);
    Tally tally = count(job, volume, stages);
    if (tally.metMissing != 0 && job.usable.complete == nullptr) {
      volume.completeCells().find(executor_, job.array, view);
      job.usable = volume.completeCells().usableIn(view, job.lattice);
      tally = count(job, volume, stages);
    }
    const auto emit = [&](const MeshSpan& mesh) {
      stages.begin("emit");
      emitBricks(job, tally.bricksToMesh, mesh);
    };
    stages.end();
    sink.fill(tally.total, emit, tally.bricksToMesh);
    CudaExecutor::finish();
    stages.end();
    return tally.total;
  }

 private:
  BrickJob prepare(VolumeOn<CudaExecutor>& volume, const View& view, Level level) {
    const VolumeInfo& info = volume.info();
    const Lattice lattice{view, info.grid.dims};
    const glm::ivec3 bricks = bricksCovering(lattice.dims);
    const auto brickCount = static_cast<std::size_t>(countOf(bricks));
    if (brickCount >= std::numeric_limits<std::int32_t>::max()) {
      throw LimitError("the volume is too large to mesh in one piece; try a coarser --step");
    }
    list_.reset(brickCount, kPurpose);
    sides_.reset(brickCount, kPurpose);
    firsts_.reset(brickCount + 1, kPurpose);
    bits_.reset((brickCount + 2) * kBrickWords, kPurpose);
    wordVertices_.reset((brickCount + 1) * kBrickWords, kPurpose);
    return {.array = volume.array(),
            .lattice = lattice,
            .level = toStored(level, info.type, info.scale),
            .usable = volume.completeCells().usableIn(view, lattice),
            .bricks = bricks,
            .brickCount = static_cast<std::uint32_t>(brickCount),
            .multiprocessors = multiprocessors_,
            .tally = tally_.data(),
            .list = list_.data(),
            .sides = sides_.data(),
            .firsts = firsts_.data(),
            .bits = bits_.data(),
            .wordVertices = wordVertices_.data()};
  }

  // The one wait in the middle: the sink has to know the counts.
  Tally count(const BrickJob& job, const VolumeOn<CudaExecutor>& volume,
              Stages<CudaExecutor>& stages) {
    stages.begin("classify");
    CudaExecutor::zero(job.tally, sizeof(Tally));
    classifyBricks(job, volume.brickSorter(job.lattice, job.level));
    stages.begin("count");
    countBricks(job);
    stages.begin("scan");
    executor_.exclusiveScan(job.firsts, job.brickCount + 1);
    reportTally(job, reported_.data());
    CudaExecutor::finish();
    return reported_[0];
  }

  CudaExecutor executor_;
  int multiprocessors_ = multiprocessorCount();
  DeviceArray<Tally> tally_{1, kPurpose};
  PinnedArray<Tally> reported_{1, kPurpose};
  DeviceArray<Brick> list_;
  DeviceArray<Sides> sides_;
  DeviceArray<MeshCounts> firsts_;
  DeviceArray<std::uint32_t> bits_;
  DeviceArray<WordVertices> wordVertices_;
};

}  // namespace

std::unique_ptr<Extractor> makeCudaExtractor() { return std::make_unique<CudaExtractor>(); }

}  // namespace isoscope
