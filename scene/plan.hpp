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

  bool operator==(const Plan&) const = default;
};

/// Gives a scene without surfaces its first, at a level that shows something.
void chooseFirstSurface(Scene& scene, const Dataset& dataset);

/// Throws InputError if the crop does not lie within the volume.
Plan planOf(const Scene& scene, const Dataset& dataset);

/// Why a level gave no triangles, with the data's range.
std::string whyEmpty(const Dataset& dataset, const View& view, Level level);

}  // namespace isoscope
