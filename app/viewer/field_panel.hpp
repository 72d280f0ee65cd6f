#pragma once

#include "app/viewer/formula_editor.hpp"
#include "app/viewer/formula_file_box.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// The field on show: its formula, its values and its grid.
class FieldPanel {
 public:
  /// Does nothing while a volume is on show.
  void draw(Session& session, NoticeBoard& notices);

  bool plays() const { return plays_; }
  /// Whether t runs, or a value is dragged by a pointer that has not come to rest.
  bool isMoving() const;
  void togglePlaying() { plays_ = !plays_; }

 private:
  void choosePreset(Session& session, const Field& field);
  void drawParameters(Field& field);
  void drawTime(Field& field);
  void drawSheet(Field& field, const Grid& grid);
  /// Ctrl-click types a value, also one beyond its ends.
  bool slider(const char* id, Parameter& parameter);

  FormulaEditor editor_;
  FormulaFileBox fileBox_;
  bool plays_ = false;
  bool held_ = false;
  Parameter time_{0, 0, 10};
};

}  // namespace isoscope
