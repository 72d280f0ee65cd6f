#pragma once

#include "app/viewer/notice_board.hpp"
#include "app/viewer/widgets.hpp"

namespace isoscope {

/// The step and the extractor.
class MeshingPanel {
 public:
  void draw(Session& session, NoticeBoard& notices);

 private:
  void chooseStep(int& step, NoticeBoard& notices);

  TypedValue typed_;
};

}  // namespace isoscope
