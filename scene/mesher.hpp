#pragma once

#include "scene/plan.hpp"

namespace isoscope {

/// The pipeline from a dataset to the mesh of one surface. It keeps its memory between calls, and
/// runs a stage again only when that stage's inputs have changed. It serves one thread at a time.
class Mesher {
 public:
  Mesher(const Backend& backend, Welding welding) : backend_(backend), welding_(welding) {}

  /// Of the plan's level number `surface`.
  MeshCounts make(const std::shared_ptr<const Dataset>& dataset, const Plan& plan,
                  std::size_t surface, MeshSink& sink, Progress& progress);

 private:
  /// What the samples of a field were evaluated for.
  struct Evaluation {
    FieldValues values;
    double sheetLevel = 0;
    int step = 0;
    glm::ivec3 phase{0};

    bool operator==(const Evaluation&) const = default;
  };

  Extractor& extractorFor(ExtractorKind kind);
  MeshCounts extractField(const Dataset& dataset, const Plan& plan, Level level, MeshSink& sink,
                          Progress& progress);

  const Backend& backend_;
  Welding welding_;
  ExtractorKind kind_ = ExtractorKind::Bitplane;
  std::unique_ptr<Extractor> extractor_;
  /// What everything below was made from.
  std::weak_ptr<const Dataset> dataset_;
  /// A field's samples, for values other than its dataset's.
  std::unique_ptr<ResidentVolume> evaluated_;
  Evaluation evaluation_;
};

}  // namespace isoscope
