#pragma once

#include "app/viewer/widgets.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// The controls that clean and refine the surface on show.
class FinishPanel {
 public:
  /// Blur, and which pieces stay.
  void drawCleaning(Scene& scene, const Dataset& dataset);
  /// Smoothing and subdivision.
  static void drawRefining(Session& session);

 private:
  TypedValue keepLargest_;
};

}  // namespace isoscope
