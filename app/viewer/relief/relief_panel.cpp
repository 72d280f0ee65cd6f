#include "app/viewer/relief/relief_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/amount_slider.hpp"
#include "app/viewer/cap_switch.hpp"
#include "app/viewer/surface_list.hpp"
#include "app/viewer/theme.hpp"
#include "core/rounding.hpp"
#include "core/text.hpp"
#include "scene/relief/relief_scene.hpp"

namespace isoscope {
namespace {

// Never 0, which a logarithmic slider cannot span.
double sliderRangeOf(const Dataset& dataset) {
  const double range = heightRangeOf(dataset);
  return range > 0 ? range : 1;
}

// For what cannot be 0: the left end is `least`.
void positiveSlider(const char* name, double& value, double least, double most,
                    const std::string& label) {
  double moved = value;
  amountSlider(fmt::format("##{}", name).c_str(), moved, least, most, label);
  nameControl(fmt::format("{} slider", name), label);
  if (moved != value)
    value = std::clamp(moved > 0 ? moved : roundedToDigits(least, 3), 1e-30, 1e30);
}

void drawReliefTolerance(Relief& relief, const Dataset& dataset, const ReliefReport* meshed) {
  const double shown = relief.maxError.value_or(
      meshed != nullptr ? usualMaxErrorFor(meshed->heights.highest - meshed->heights.lowest)
                        : usualMaxErrorOf(dataset));
  const double range = sliderRangeOf(dataset);
  const std::string label =
      relief.errorIsInPixels ? fmt::format("{:g} px", shown) : formatHeight(shown, dataset);
  double moved = shown;
  rowLabel("Tolerance");
  amountSlider("##tolerance", moved, relief.errorIsInPixels ? 0.05 : range / 1e5,
               relief.errorIsInPixels ? 50 : range / 4, label);
  nameControl("Tolerance slider", label);
  tooltip("No sample lies further above or below the mesh than this. Ctrl-click to type");
  if (moved != shown) relief.maxError = moved;

  rowLabel("Counted in");
  const int unit = relief.errorIsInPixels ? 1 : 0;
  if (const auto chosen = segmented({"Units", "Pixels"}, unit); chosen && chosen != unit) {
    relief.errorIsInPixels = chosen == 1;
    relief.maxError = relief.errorIsInPixels ? std::optional{0.5} : std::nullopt;
  }
  tooltip("In the data's units, or in pixels, which follows the camera: finer where it is near");
}

void drawReliefReading(Session& session) {
  const DrawnMeshes& meshes = session.meshes();
  std::string text = "Meshing";
  if (const ReliefReport* relief = meshes.relief();
      relief != nullptr && session.meshesAreCurrent()) {
    text = fmt::format("{} triangles, off by {}", formatCount(meshes.counts().triangles),
                       formatHeight(roundedToDigits(relief->largestError, 3), *meshes.dataset()));
  } else if (meshes.failed()) {
    text = "No mesh";
  }
  paragraph(text, colour::kDimText);
  nameControl("Relief reading", text);
  tooltip("How far the furthest sample lies above or below the mesh");
}

void drawHeightScale(Scene& scene, const Dataset& dataset) {
  const double usual = usualHeightScaleOf(scene, dataset);
  const double shown = scene.relief.heightScale.value_or(1);
  double moved = shown;
  rowLabel("Height");
  positiveSlider("Height", moved, usual / 30, usual * 30, fmt::format("\u00d7 {:g}", shown));
  tooltip("The height scale, which exports and measures have too. Ctrl-click to type");
  if (moved != shown) scene.relief.heightScale = moved;
}

// 1, 2 or 5 times a power of ten, for ten to twenty-five lines.
double usualIntervalOf(double range) {
  const double decade = std::pow(10, std::floor(std::log10(range / 10)));
  const double digits = range / 10 / decade;
  const double fromTwo = digits >= 5 ? 5 : 2;
  return std::clamp(roundedToDigits(decade * (digits >= 2 ? fromTwo : 1), 1), 1e-30, 1e30);
}

void drawContours(Relief& relief, const Dataset& dataset) {
  const double range = sliderRangeOf(dataset);
  double interval = relief.contours.value_or(usualIntervalOf(range));
  bool isOn = relief.contours.has_value();
  // Lower than the slider, so it is set down to the middle of the row.
  const float top = ImGui::GetCursorPosY();
  ImGui::SetCursorPosY(top + ImGui::GetStyle().FramePadding.y - em(0.125F));
  checkbox("Lines", isOn);
  tooltip("Draw contour lines, of equal height. Every fifth is bolder");
  restOfRow();
  ImGui::SetCursorPosY(top);
  ImGui::BeginDisabled(!isOn);
  const double before = interval;
  positiveSlider("Interval", interval, range / 300, range / 2,
                 "every " + formatHeight(interval, dataset));
  if (interval != before && ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
      !ImGui::GetIO().WantTextInput) {
    interval = roundedToDigits(interval, 1);
  }
  ImGui::EndDisabled();
  tooltip("The height between contour lines. Ctrl-click to type");
  relief.contours = isOn ? std::optional{interval} : std::nullopt;
}

void drawReliefColours(Scene& scene, const Dataset& dataset) {
  SurfaceColours& colours = scene.surfaces.at(0).colours;
  bool isByHeight = colourByOf(scene, dataset) == ColourBy::Z;
  if (colourButton("Colour 1", colours.outside)) colourBy(scene, dataset, ColourBy::Surface);
  ImGui::SameLine(0, em(0.25F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  opacitySlider("Opacity 1", colours.opacity);

  if (checkbox("Colour by height", isByHeight)) {
    colourBy(scene, dataset, isByHeight ? ColourBy::Z : ColourBy::Surface);
  }
  tooltip("The page Colour has the map and its range");
  secondColumn();
  drawCapSwitch("Solid", scene);
  tooltip("Add walls and a base, which make a closed solid to print");
}

}  // namespace

bool showsRelief(Session& session) {
  return session.dataset() != nullptr && isRelief(session.scene(), *session.dataset());
}

void drawReliefPanel(Session& session) {
  Scene& scene = session.scene();
  const Dataset& dataset = *session.dataset();
  ImGui::PushID("relief");
  drawReliefTolerance(scene.relief, dataset, session.meshes().relief());
  drawReliefReading(session);
  drawHeightScale(scene, dataset);
  drawContours(scene.relief, dataset);
  drawReliefColours(scene, dataset);
  ImGui::PopID();
}

}  // namespace isoscope
