#pragma once

#include <memory>
#include <string>

#include "geometry/backend.hpp"
#include "scene/scene.hpp"

namespace isoscope {

/// A source, ready on a backend.
struct Dataset {
  Source source;
  std::unique_ptr<ResidentVolume> volume;
  Statistics statistics;

  /// Of a field: its formula compiled, that of its sheet if it has one, and the volume of `v`.
  std::shared_ptr<const FieldProgram> program;
  std::shared_ptr<const FieldProgram> sheetProgram;
  std::shared_ptr<const Dataset> scan;

  const Grid& grid() const { return volume->info().grid; }
};

/// What a load may know beside its source.
struct LoadContext {
  /// A formula that reads this volume does not load it again.
  std::shared_ptr<const Dataset> openVolume;
  /// Whether the source is a formula that is being edited.
  bool isEdit = false;
};

/// Reads or evaluates a source, and surveys it.
std::shared_ptr<const Dataset> loadDataset(const Backend& backend, const Source& source,
                                           Progress& progress, const LoadContext& context = {});

/// For titles and messages: the volume's own title if it has one, or else its source's name.
std::string nameOf(const Dataset& dataset);
/// A file's name without its folder, or a field's. It may be a patient's, so it is only for errors
/// and for sources that are known to have no title.
std::string nameOf(const Source& source);

}  // namespace isoscope
