#include "app/viewer/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include "app/viewer/input_queue.hpp"
#include "app/viewer/theme.hpp"

namespace isoscope {
namespace {

constexpr float kButtonGap = 0.125F;  // em

bool squareButton(const char* label, bool enabled) {
  ImGui::SameLine(0, em(kButtonGap));
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button(label, {ImGui::GetFrameHeight(), 0});
  ImGui::EndDisabled();
  return clicked;
}

}  // namespace

void beginFixed(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void heading(const char* title) {
  ImGui::Spacing();
  ImGui::Separator();
  paragraph(title, colour::kDimText);
}

void paragraph(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void rowLabel(const char* label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label);
  restOfRow();
}

void restOfRow() {
  ImGui::SameLine(em(6.25F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void endsRow(const std::string& left, const std::string& right) {
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - em(0.3F));
  ImGui::TextDisabled("%s", left.c_str());
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(right.c_str()).x);
  ImGui::TextDisabled("%s", right.c_str());
}

void tooltip(std::string_view text) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() ||
      InputQueue::current().secondsUntilRest() > 0)
    return;
  // Beside the panel, where it hides no control.
  const float panelEnd = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  if (panelEnd + em(22) < ImGui::GetIO().DisplaySize.x) {
    ImGui::SetNextWindowPos({panelEnd + em(0.5F), ImGui::GetItemRectMin().y});
  }
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(20));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

std::optional<int> segmented(std::initializer_list<const char*> labels, int chosen) {
  const auto count = static_cast<float>(labels.size());
  const float gap = em(kButtonGap);
  const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
  std::optional<int> clicked;
  int index = 0;
  ImGui::BeginGroup();
  for (const char* label : labels) {
    if (index > 0) ImGui::SameLine(0, gap);
    ImGui::PushStyleColor(ImGuiCol_Button, index == chosen ? colour::kAccent : colour::kControl);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          index == chosen ? colour::kAccent : colour::kHovered);
    if (ImGui::Button(label, {width, 0})) clicked = index;
    ImGui::PopStyleColor(2);
    ++index;
  }
  ImGui::EndGroup();
  return clicked;
}

bool stepButtons(const char* id, int& value, int least, int most) {
  const int before = value;
  ImGui::PushID(id);
  if (squareButton("-", value > least)) --value;
  if (squareButton("+", value < most)) ++value;
  ImGui::PopID();
  return value != before;
}

float stepButtonsWidth() { return 2 * (ImGui::GetFrameHeight() + em(kButtonGap)); }

std::string spacedDims(glm::ivec3 dims) {
  return fmt::format("{} \u00d7 {} \u00d7 {}", dims.x, dims.y, dims.z);
}

std::optional<std::string> TypedValue::draw(const char* id, std::string_view value) {
  if (!editing_) text_ = value;
  ImGui::InputText(id, &text_, ImGuiInputTextFlags_AutoSelectAll);
  editing_ = ImGui::IsItemActive();
  if (ImGui::IsItemDeactivatedAfterEdit() && text_ != value) return text_;
  return std::nullopt;
}

}  // namespace isoscope
