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
  paragraph("Drag orbits, right-drag pans, wheel zooms.", colour::kDimText);
}

}  // namespace isoscope
