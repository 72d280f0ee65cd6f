#include "scene/mesher.hpp"

#include "geometry/field_sampler.hpp"

namespace isoscope {

MeshCounts Mesher::make(const std::shared_ptr<const Dataset>& dataset, const Plan& plan,
                        std::size_t surface, MeshSink& sink, Progress& progress) {
  if (dataset_.lock() != dataset) {
    dataset_ = dataset;
    evaluated_.reset();
  }
  const Level level = plan.levels.at(surface);
  if (dataset->program) return extractField(*dataset, plan, level, sink, progress);
  return extractorFor(plan.extractor).extract(*dataset->volume, plan.view, level, sink, progress);
}

Extractor& Mesher::extractorFor(ExtractorKind kind) {
  if (kind != kind_) extractor_.reset();
  kind_ = kind;
  if (!extractor_) extractor_ = backend_.makeExtractor(kind, welding_);
  return *extractor_;
}

MeshCounts Mesher::extractField(const Dataset& dataset, const Plan& plan, Level level,
                                MeshSink& sink, Progress& progress) {
  const Field& field = *fieldOf(dataset.source);
  const bool isSheet = plan.values.sheet > 0;
  FieldSampler sampler{isSheet ? *dataset.sheetProgram : *dataset.program, field.formula,
                       plan.values, dataset.grid(),
                       dataset.scan ? dataset.scan->volume.get() : nullptr};
  sampler.setSheetLevel(level.value);
  ResidentVolume* volume = dataset.volume.get();
  if (!plan.hasSamplesOf(dataset)) {
    const Evaluation wanted{plan.values, isSheet ? level.value : 0, plan.view.step,
                            plan.view.begin % plan.view.step};
    if (!evaluated_ || wanted != evaluation_) {
      evaluation_ = {};
      if (!evaluated_) evaluated_ = backend_.allocate(volume->info());
      sampler.fill(*evaluated_, plan.view, progress);
      evaluation_ = wanted;
    }
    volume = evaluated_.get();
  }
  return sampler.extract(extractorFor(plan.extractor), *volume, plan.view,
                         isSheet ? Level{0, Inside::Below} : level, sink, progress);
}

}  // namespace isoscope
