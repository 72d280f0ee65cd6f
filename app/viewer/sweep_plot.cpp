#include "app/viewer/sweep_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/theme.hpp"
#include "app/viewer/widgets.hpp"
#include "core/rounding.hpp"

namespace isoscope {
namespace {

struct Curve {
  const char* name;
  int power;
  ImU32 colour;
  /// None leaves a gap.
  std::optional<double> (*valueOf)(const SurfaceMeasures&);
};

constexpr Curve kCurves[] = {
    {"area", 2, colour::kBrightAccent,
     [](const SurfaceMeasures& m) { return std::optional{m.area}; }},
    {"volume", 3, colour::kGood, [](const SurfaceMeasures& m) { return m.volume; }}};

// Returns its greatest value.
double drawCurve(const Curve& curve, std::span<const SweepRow> rows, ImVec2 low, ImVec2 high) {
  double most = 0;
  for (const SweepRow& row : rows)
    most = std::max(most, curve.valueOf(row.report.measures).value_or(0));
  std::optional<ImVec2> last;
  for (std::size_t index = 0; index < rows.size() && most > 0; ++index) {
    const auto value = curve.valueOf(rows[index].report.measures);
    const ImVec2 point{
        std::lerp(low.x, high.x, static_cast<float>(index) / static_cast<float>(rows.size() - 1)),
        std::lerp(high.y, low.y, static_cast<float>(value.value_or(0) / most))};
    if (last && value) ImGui::GetWindowDrawList()->AddLine(*last, point, curve.colour, em(0.12F));
    last = value ? std::optional{point} : std::nullopt;
  }
  return most;
}

}  // namespace

void sweepPlot(std::span<const SweepRow> rows, const Grid& grid, double& level) {
  const double first = rows.front().level.value;
  const double last = rows.back().level.value;
  ImGui::InvisibleButton("plot", {ImGui::GetContentRegionAvail().x, em(7)});
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 end = ImGui::GetItemRectMax();
  const ImVec2 low{corner.x + em(0.4F), corner.y + em(0.4F)};
  const ImVec2 high{end.x - em(0.4F), end.y - em(0.4F)};
  if (ImGui::IsItemActive()) {
    const double share =
        std::clamp((ImGui::GetIO().MousePos.x - low.x) / (high.x - low.x), 0.0F, 1.0F);
    level = roundedToDigits(std::lerp(first, last, share), 6);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, end, colour::kWell, ImGui::GetStyle().FrameRounding);
  if (level >= first && level <= last && first < last) {
    const float x = std::lerp(low.x, high.x, static_cast<float>((level - first) / (last - first)));
    list.AddLine({x, corner.y}, {x, end.y}, colour::kMarker, em(0.1F));
  }

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
  endsRow(fmt::format("{:.5g}", first), fmt::format("{:.5g}", last));
  for (const Curve& curve : kCurves) {
    const double most = drawCurve(curve, rows, low, high);
    paragraph(most > 0 ? fmt::format("{}, up to {}", curve.name, withUnits(most, grid, curve.power))
                       : fmt::format("no {}: cap the walls", curve.name),
              curve.colour);
  }
  ImGui::PopStyleVar();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.3F));
}

}  // namespace isoscope
