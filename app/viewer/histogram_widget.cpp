#include "app/viewer/histogram_widget.hpp"

#include <algorithm>
#include <cmath>

#include "app/viewer/theme.hpp"

namespace isoscope {
namespace {

constexpr ImU32 kEmptySide = IM_COL32(78, 84, 96, 255);
constexpr ImU32 kSolidSide = IM_COL32(178, 190, 210, 255);

struct Plot {
  const Histogram& histogram;
  ImVec2 low;
  ImVec2 high;

  float xOf(double value) const {
    return std::round(std::lerp(low.x, high.x, static_cast<float>(histogram.shareOf(value))));
  }

  double binAt(float x) const {
    return std::clamp((x - low.x) / (high.x - low.x), 0.0F, 1.0F) *
           static_cast<double>(histogram.counts.size());
  }

  void drawBars(Level level) const {
    const auto& counts = histogram.counts;
    const double tallest = std::log1p(static_cast<double>(std::ranges::max(counts)));
    const float marker = xOf(level.value);
    for (int column = 0; column < static_cast<int>(high.x - low.x); ++column) {
      const float x = low.x + static_cast<float>(column);
      const auto first = static_cast<std::ptrdiff_t>(binAt(x));
      const auto end = std::max(first + 1, static_cast<std::ptrdiff_t>(binAt(x + 1)));
      const auto count = *std::max_element(counts.begin() + first, counts.begin() + end);
      const auto height = static_cast<float>(std::log1p(static_cast<double>(count)) / tallest);
      const bool solid = (x >= marker) == (level.inside == Inside::Above);
      ImGui::GetWindowDrawList()->AddRectFilled({x, std::lerp(high.y, low.y, height)},
                                                {x + 1, high.y}, solid ? kSolidSide : kEmptySide);
    }
  }

  void drawMarker(double value, ImU32 colour) const {
    const float x = xOf(value);
    const float knob = em(0.35F);
    const float halfWidth = std::max(1.0F, std::round(em(0.06F)));
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({x - halfWidth, low.y}, {x + halfWidth, high.y}, colour);
    list->AddCircleFilled({x, low.y - knob / 2}, knob, colour);
  }
};

}  // namespace

bool histogramWidget(const Histogram& histogram, std::span<const Level> levels, std::size_t chosen,
                     double& dragged) {
  ImGui::InvisibleButton("histogram",
                         {std::max(ImGui::GetContentRegionAvail().x, em(2)), em(6.5F)});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  // Inset by half a slider's grab, so that the marker lines up with the slider below.
  const float inset = std::round(em(0.5F));
  const Plot plot{histogram, {low.x + inset, low.y + em(0.9F)}, {high.x - inset, high.y}};
  const bool pressed = ImGui::IsItemActive() && ImGui::IsMousePosValid();
  if (pressed || ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (pressed) dragged = histogram.valueAt(plot.binAt(ImGui::GetMousePos().x));
  const Level shown{pressed ? dragged : levels[chosen].value, levels[chosen].inside};

  ImGui::GetWindowDrawList()->AddRectFilled(low, high, colour::kWell,
                                            ImGui::GetStyle().FrameRounding);
  plot.drawBars(shown);
  for (std::size_t index = 0; index < levels.size(); ++index) {
    if (index != chosen) plot.drawMarker(levels[index].value, colour::kDimText);
  }
  plot.drawMarker(shown.value, colour::kMarker);
  return pressed;
}

}  // namespace isoscope
