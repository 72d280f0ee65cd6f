#pragma once

#include "core/stages.hpp"

namespace isoscope {

/// The current context's commands, as Stages sees them. Ranges are debug groups.
struct GlCommands {
  static void beginRange(const char* name);
  static void endRange();
  static void finish();
};

using GlStages = Stages<GlCommands>;

}  // namespace isoscope
