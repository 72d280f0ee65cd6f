#pragma once

#include <imgui.h>

namespace isoscope {

namespace colour {
inline constexpr ImU32 kText = IM_COL32(226, 228, 233, 255);
inline constexpr ImU32 kDimText = IM_COL32(146, 152, 164, 255);
inline constexpr ImU32 kPanel = IM_COL32(38, 41, 47, 255);
inline constexpr ImU32 kWell = IM_COL32(24, 26, 30, 255);
inline constexpr ImU32 kControl = IM_COL32(56, 60, 69, 255);
inline constexpr ImU32 kHovered = IM_COL32(70, 76, 88, 255);
inline constexpr ImU32 kAccent = IM_COL32(52, 112, 200, 255);
inline constexpr ImU32 kBrightAccent = IM_COL32(96, 156, 240, 255);
inline constexpr ImU32 kMarker = IM_COL32(255, 176, 46, 255);
inline constexpr ImU32 kGood = IM_COL32(110, 200, 130, 255);
inline constexpr ImU32 kWarning = IM_COL32(236, 196, 92, 255);
inline constexpr ImU32 kFailure = IM_COL32(240, 104, 96, 255);
}  // namespace colour

/// Sets ImGui's font, colours and sizes. Call between frames. `scale` enlarges everything; glyphs
/// are drawn for `pixelsPerUnit`.
void applyTheme(float scale, float pixelsPerUnit);

/// A length in units of the font's height, so that it follows the scale.
inline float em(float count) { return count * ImGui::GetFontSize(); }

}  // namespace isoscope
