#pragma once

#include <optional>

#include "scene/session.hpp"

namespace isoscope {

/// The series, frame and channel of the open volume. Each shows only if there are several.
class PartChooser {
 public:
  /// The session has a volume on show.
  void draw(Session& session);

 private:
  void chooseFrame(Session& session, int count);

  /// Where the slider is held; the volume follows as fast as it can be read.
  std::optional<int> heldFrame_;
  /// What was last started during this drag, so that a failure is not tried again.
  std::optional<int> askedFrame_;
};

}  // namespace isoscope
