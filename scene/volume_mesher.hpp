#pragma once

#include "geometry/volume_filter.hpp"
#include "scene/plan.hpp"

namespace isoscope {

class FieldSampler;

/// The pipeline as far as the extractor: it evaluates, masks and blurs samples where the plan asks
/// for it, and keeps them while they serve. It serves one dataset, and one thread at a time.
class VolumeMesher {
 public:
  explicit VolumeMesher(const Backend& backend) : backend_(backend) {}

  /// `plan` has one level.
  void extract(const Dataset& dataset, const Plan& plan, Welding welding, MeshSink& sink,
               Progress& progress);
  /// Before another dataset.
  void forgetSamples();

 private:
  /// What samples were made for. The default is nothing.
  struct Recipe {
    FieldValues values;
    double sheetLevel = 0;
    int step = 0;
    glm::ivec3 phase{0};
    std::optional<std::int64_t> label;
    SampleBox box;
    double blur = 0;

    bool operator==(const Recipe&) const = default;
  };

  struct Samples {
    std::unique_ptr<ResidentVolume> volume;
    Recipe recipe;

    /// Runs `make` unless they are of `wanted`.
    template <class Make>
    ResidentVolume& madeFor(const Recipe& wanted, Make make);
  };

  /// What the next stage gets.
  struct Prepared {
    ResidentVolume* volume;
    View view;
    Level level;
    Recipe recipe{.step = 1};
  };

  void evaluate(const FieldSampler& sampler, const Plan& plan, Prepared& prepared,
                Progress& progress);
  void mask(const Dataset& dataset, const Plan& plan, Prepared& prepared, Progress& progress);
  VolumeFilter& filter();
  Extractor& extractorFor(ExtractorKind kind, Welding welding);

  const Backend& backend_;
  std::pair<ExtractorKind, Welding> kind_;
  std::unique_ptr<Extractor> extractor_;
  std::unique_ptr<VolumeFilter> filter_;
  /// A field's for values other than its dataset's, or the mask of a label.
  Samples own_;
  Samples blurred_;
};

}  // namespace isoscope
