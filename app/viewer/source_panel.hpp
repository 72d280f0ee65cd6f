#pragma once

#include <string>

#include "app/viewer/notice_board.hpp"
#include "app/viewer/part_chooser.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// Starts opening a volume or a formula file. A failure leaves a notice.
void openPath(Session& session, NoticeBoard& notices, const std::filesystem::path& path);

/// The switch between a sampled volume and a field function, and what a volume needs.
class SourcePanel {
 public:
  void draw(Session& session, NoticeBoard& notices);

 private:
  void drawVolume(Session& session, NoticeBoard& notices);

  std::string path_;
  /// Until it has opened or failed.
  std::string enteredPath_;
  PartChooser parts_;
};

}  // namespace isoscope
