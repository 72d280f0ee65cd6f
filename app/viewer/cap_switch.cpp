#include "app/viewer/cap_switch.hpp"

#include "app/viewer/widgets.hpp"

namespace isoscope {

void drawCapSwitch(const char* label, Scene& scene) {
  bool isCapped = scene.isCapped();
  ImGui::BeginDisabled(scene.clip.has_value());
  if (checkbox(label, isCapped)) scene.cap = isCapped;
  ImGui::EndDisabled();
}

}  // namespace isoscope
