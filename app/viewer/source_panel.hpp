#pragma once

#include <string>

#include "app/viewer/part_chooser.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// The switch between a sampled volume and a field function, and what each needs.
class SourcePanel {
 public:
  void draw(Session& session);

 private:
  void drawVolume(Session& session);
  void drawField(Session& session, const Field& shown);

  std::string path_;
  /// Until it has opened or failed.
  std::string enteredPath_;
  PartChooser parts_;
  /// Where the slider is; the field follows as fast as it can be evaluated.
  std::optional<int> wantedResolution_;
  /// What was last started, so that a failure is not tried again.
  int askedResolution_ = 0;
};

}  // namespace isoscope
