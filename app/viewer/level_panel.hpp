#pragma once

#include "app/viewer/label_panel.hpp"
#include "app/viewer/level_sweep.hpp"
#include "app/viewer/notice_board.hpp"
#include "app/viewer/widgets.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// The histogram, and every way to set the level.
class LevelPanel {
 public:
  void draw(Session& session, NoticeBoard& notices);

  bool animates() const { return animates_; }
  /// Whether the level is being swept, or dragged by a pointer that has not come to rest.
  bool isMoving() const;
  void toggleAnimation() { animates_ = !animates_; }

 private:
  void chooseSurface(const Scene& scene);
  void drawSlider(const Histogram& histogram, double& level);
  void drawTypedLevel(double& level, NoticeBoard& notices);

  std::size_t chosen_ = 0;
  bool animates_ = false;
  bool held_ = false;
  bool swept_ = false;  // in the last frame
  std::string subject_;
  LabelPanel labels_;
  LevelSweep sweep_;
  TypedValue typed_;
};

}  // namespace isoscope
