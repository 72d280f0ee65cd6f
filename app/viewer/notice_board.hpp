#pragma once

#include <imgui.h>

#include <optional>
#include <vector>

#include "core/stopwatch.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// Messages over the picture. A click dismisses one; all but failures also go by themselves.
/// Only the newest about the meshes is kept, until one fits at the scene's step.
class NoticeBoard {
 public:
  /// Warnings and failures go to standard error too.
  void post(Notice notice);
  void dismissFailures();

  /// Stacks them upward from the bottom of this rectangle, above any progress.
  void draw(Session& session, ImVec2 corner, ImVec2 size);
  /// Seconds until there is something else to draw, with no event to prompt it.
  std::optional<double> secondsUntilChange() const;

 private:
  struct Posted {
    Notice notice;
    Stopwatch age;

    std::optional<double> secondsLeft() const;
  };

  std::vector<Posted> posted_;
  /// Since a source began to open.
  std::optional<Stopwatch> opening_;
};

}  // namespace isoscope
