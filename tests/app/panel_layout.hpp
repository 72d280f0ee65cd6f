#pragma once

#include "tests/app/pictures.hpp"

// Where things are in a window of 720 by 720 at scale 1.
namespace isoscope::test {

inline constexpr int kPanelWidth = 304;
inline constexpr int kStatusHeight = 28;
inline constexpr glm::ivec2 kViewCentre{kPanelWidth + 208, 346};
inline constexpr glm::ivec2 kVolumeButton{80, 25};
inline constexpr glm::ivec2 kFieldButton{220, 25};
// The histogram's values run from this x to that.
inline constexpr int kPlotLeft = 22;
inline constexpr int kPlotRight = 282;
// From the foot of the histogram.
inline constexpr int kDownToSlider = 17;
inline constexpr int kDownToLevelBox = 70;
inline constexpr int kDownToAnimate = 138;
inline constexpr int kDownToButtons = 180;
inline constexpr int kDownToPages = 214;
inline constexpr int kDownToFirstRow = 248;
inline constexpr int kDownToSecondRow = 282;
inline constexpr int kViewPage = 155;

inline bool isMarker(Pixel pixel) { return pixel == Pixel{255, 176, 46, 255}; }
inline bool isFailureEdge(Pixel pixel) { return pixel.r > 150 && pixel.r > 2 * pixel.g; }

inline Image viewOf(const Image& window) {
  return cropped(window, {kPanelWidth, 0}, window.size - glm::ivec2{kPanelWidth, kStatusHeight});
}

inline Patch surfaceIn(const Image& window) { return patchOf(viewOf(window), isOutside); }

}  // namespace isoscope::test
