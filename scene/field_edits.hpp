#pragma once

#include "scene/scene.hpp"

// What changing the field on show means for its scene and its dataset.
namespace isoscope {

/// Whether a dataset of one source serves the other, which then differs only in values that are
/// evaluated frame by frame.
bool sharesProgramAndGrid(const Source& source, const Source& other);

/// Puts another formula in the scene's field. A change of a part keeps the rest of the field. One
/// that replaces most of it starts afresh: the title and the solid side go.
/// Returns whether the level should be chosen anew, as it should for an equation too.
bool replaceFormula(Scene& scene, const Formula& formula);

}  // namespace isoscope
