#include "app/viewer/look_panel.hpp"

#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"

namespace isoscope {

void drawLookPanel(Look& look, ViewRequests& requests) {
  heading("View");
  if (const auto shading =
          segmented({"Smooth", "Flat", "Wireframe"}, static_cast<int>(look.shading))) {
    look.shading = static_cast<Shading>(*shading);
  }
  tooltip("How triangles are drawn (1, 2, 3)");

  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  requests.fit |= ImGui::Button("Fit", {width, 0});
  tooltip("Bring the whole surface into view (F)");
  ImGui::SameLine();
  requests.screenshot |= ImGui::Button("Screenshot", {width, 0});
  tooltip("Save the view as a PNG in the working folder (S)");
  // A reminder is not worth a scroll bar.
  if (ImGui::GetContentRegionAvail().y < 2 * ImGui::GetTextLineHeight()) return;
  paragraph("Drag to orbit, and scroll to zoom.\nRight-drag or Shift-drag to pan.",
            colour::kDimText);
}

}  // namespace isoscope
