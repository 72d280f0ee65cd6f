#include "scene/benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "io/read_volume.hpp"
#include "render/gl_device.hpp"
#include "render/offscreen_context.hpp"
#include "render/renderer.hpp"
#include "scene/framing.hpp"

namespace isoscope {
namespace {

struct Workload {
  std::string_view name;
  std::optional<FieldFunction> function;  // none: the head
  double floatLevel;
  ValueScale toBytes;
  double byteLevel;
};

constexpr std::array kWorkloads{Workload{"tangle", FieldFunction::Tangle, 0.2, {64, 64}, 76.5},
                                Workload{"gyroid", FieldFunction::Gyroid, 0.1, {85, 127.5}, 136.5},
                                Workload{"head", std::nullopt, 60.5, {1, 0}, 60.5}};

// `run` gets the number of its repeat. The first two warm up, and slow work is repeated less.
double medianMilliseconds(const std::function<void(int)>& run) {
  run(0);
  run(1);
  std::vector<double> times;
  for (const Stopwatch all; times.size() < 5 || (times.size() < 41 && all.seconds() < 1);) {
    const Stopwatch one;
    run(static_cast<int>(times.size()) + 2);
    times.push_back(one.milliseconds());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// A drag: one step to either side and back. A step is one stored unit of integers, or as much of
// the range of floats, so that every repeat has another mesh to make than the one before.
Plan dragged(Plan plan, const Dataset& dataset, int repeat) {
  const VolumeInfo& info = dataset.volume->info();
  const double step = isInteger(info.type)
                          ? info.scale.slope
                          : dataset.statistics.max / 1024 - dataset.statistics.min / 1024;
  constexpr std::array kSteps{1, -1, 0};
  for (Level& level : plan.levels) level.value += step * kSteps.at(repeat % kSteps.size());
  return plan;
}

class Bench {
 public:
  Bench(const ChosenBackend& chosen, const Settings& settings, Progress& progress)
      : chosen_(chosen), settings_(settings), progress_(progress) {
    if (!settings.benchFrames) return;
    try {
      context_.emplace();
    } catch (const DeviceError& error) {
      progress.warn(fmt::format("frames are not timed: {}", error.what()));
    }
  }

  BenchResult run() {
    result_.bandwidth = backend().measureBandwidth();
    if (settings_.scene.source != Source{}) {
      const Source& source = settings_.scene.source;
      time(nameOf(source), loadDataset(backend(), source, progress_), settings_.scene);
      return result_;
    }
    if (context_ && currentGlDevice().software) {
      progress_.warn("frames are not timed: OpenGL draws on the CPU here, for seconds a frame");
      context_.reset();
    }
    for (const int side : {512, 1024}) {
      // A CPU would take minutes over the larger ones, so it runs them only by name.
      if (side > 512 && !chosen_.whyNotCuda.empty() &&
          settings_.benchOnly.find(std::to_string(side)) == std::string::npos) {
        continue;
      }
      for (const SampleType type : {SampleType::UInt8, SampleType::Float32}) {
        for (const Workload& workload : kWorkloads) timeIfWanted(workload, side, type);
      }
    }
    if (result_.rows.empty()) {
      throw InputError("no workload was timed; their names are like \"head 512 uint8\"");
    }
    return result_;
  }

 private:
  const Backend& backend() const { return *chosen_.backend; }

  void timeIfWanted(const Workload& workload, int side, SampleType type) {
    const std::string name = fmt::format("{} {} {}", workload.name, side, nameOf(type));
    if (name.find(settings_.benchOnly) == std::string::npos) return;
    if (!workload.function && settings_.benchHead == Settings{}.benchHead &&
        !std::filesystem::exists(settings_.benchHead)) {
      progress_.warn(name + " is left out: install mricron-data, or give --head FILE");
      return;
    }
    try {
      auto volume = floatsOf(workload, side);
      const bool bytes = type == SampleType::UInt8;
      if (bytes) volume = volume->quantised(workload.toBytes);
      Scene scene;
      scene.addSurface(bytes ? workload.byteLevel : workload.floatLevel);
      const Statistics statistics = volume->survey(progress_);
      time(name, std::make_shared<Dataset>(Dataset{{}, std::move(volume), statistics}), scene);
    } catch (const LimitError& error) {
      progress_.warn(fmt::format("{} is left out: {}", name, error.what()));
    }
  }

  std::unique_ptr<ResidentVolume> floatsOf(const Workload& workload, int side) const {
    if (!workload.function) {
      return backend()
          .upload(readVolume(settings_.benchHead, {}, progress_))
          ->resampled(glm::ivec3{side});
    }
    Field field{*workload.function, glm::ivec3{side}};
    if (field.function == FieldFunction::Gyroid) {
      field.bounds = {glm::dvec3{0}, glm::dvec3{8.0 * (side - 1) / side}};  // eight periods
    }
    return backend().evaluate(field, progress_);
  }

  void time(const std::string& name, const std::shared_ptr<const Dataset>& dataset, Scene scene) {
    progress_.begin("Timing " + name);
    chooseFirstSurface(scene, *dataset);
    const Plan plan = planOf(scene, *dataset);

    BenchRow row{name};
    {
      const auto extractor = backend().makeExtractor(plan.extractor, Welding::Optional);
      const auto mesh = backend().makeMesh();
      const auto extract = [&](const Plan& now) {
        MeshCounts counts;
        for (const Level level : now.levels) {
          counts = counts + extractor->extract(*dataset->volume, now.view, level, *mesh, progress_);
        }
        return counts;
      };
      row.drag = medianMilliseconds([&](int repeat) { extract(dragged(plan, *dataset, repeat)); });
      row.cold = medianMilliseconds([&](int /*repeat*/) {
        dataset->volume->forgetDerived();
        row.counts = extract(plan);
      });
    }
    const std::uint64_t bytes = dataset->volume->info().byteCount() + row.counts.byteCount();
    row.floor = 1000 * static_cast<double>(bytes) / result_.bandwidth;
    if (context_) {
      dataset->volume->survey(progress_);
      row.frame = timeFrames(dataset, scene, plan);
    }
    result_.rows.push_back(row);
  }

  double timeFrames(const std::shared_ptr<const Dataset>& dataset, const Scene& scene,
                    const Plan& plan) const {
    constexpr glm::ivec2 kSize{1920, 1080};
    DrawnMeshes meshes{chosen_, [] {}};
    meshes.finish(dataset, plan);
    const Camera camera = firstCamera(scene, meshes, 1.0 * kSize.x / kSize.y);
    Renderer renderer;
    return medianMilliseconds([&](int repeat) {
      meshes.finish(dataset, dragged(plan, *dataset, repeat));
      renderer.draw({meshes.surfaces(scene), dataset->grid(), camera, scene.look}, kSize);
      finishGl();
    });
  }

  const ChosenBackend& chosen_;
  const Settings& settings_;
  Progress& progress_;
  std::optional<OffscreenContext> context_;
  BenchResult result_;
};

}  // namespace

BenchResult runBenchmark(const ChosenBackend& chosen, const Settings& settings,
                         Progress& progress) {
  return Bench{chosen, settings, progress}.run();
}

}  // namespace isoscope
