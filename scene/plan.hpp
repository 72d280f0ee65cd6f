#pragma once

#include <string>
#include <vector>

#include "scene/dataset.hpp"

// What a scene asks of its dataset, with every open choice made.
namespace isoscope {

struct Plan {
  View view;
  /// One for each of the scene's surfaces.
  std::vector<Level> levels;
  ExtractorKind extractor = ExtractorKind::Bitplane;

  /// Of a field.
  FieldValues values;

  bool operator==(const Plan&) const = default;
  /// Whether it meshes the dataset's own samples, which its statistics are of.
  bool hasSamplesOf(const Dataset& dataset) const;
  /// With that one level.
  Plan onlyFor(std::size_t surface) const;
};

/// One that shows something.
double defaultLevelOf(const Dataset& dataset);
/// Gives a scene without surfaces its first, at that level.
void chooseFirstSurface(Scene& scene, const Dataset& dataset);

/// Throws InputError if the crop does not lie within the volume.
Plan planOf(const Scene& scene, const Dataset& dataset);

/// Why a level gave no triangles, with the data's range.
std::string whyEmpty(const Dataset& dataset, const Plan& plan, std::size_t surface);

}  // namespace isoscope
