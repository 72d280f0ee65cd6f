#pragma once

#include <optional>

#include "app/viewer/raw_form.hpp"
#include "app/viewer/raw_preview.hpp"
#include "scene/session.hpp"

namespace isoscope {

/// Asks how a raw file is laid out, for as long as the session has that question.
class RawDialog {
 public:
  /// `wake` is called, from another thread, when there is something new to draw.
  explicit RawDialog(void (*wake)()) : preview_(wake) {}

  /// Call it in every frame. Returns whether it opened or closed.
  bool draw(Session& session);

 private:
  void drawContent(Session& session, RawForm& form);

  /// What the form was made for.
  std::shared_ptr<const io::RawQuestion> question_;
  std::optional<RawForm> form_;
  RawPreview preview_;
};

}  // namespace isoscope
