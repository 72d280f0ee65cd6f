// Types formulas into the real window.
#include <gmock/gmock.h>

#include <glm/common.hpp>

#include "tests/app/panel_layout.hpp"
#include "tests/app/window_driver.hpp"
#include "tests/support/scratch_folder.hpp"

namespace isoscope::test {
namespace {

constexpr glm::ivec2 kEditor{200, 130};
constexpr glm::ivec2 kSaveButton{265, 59};
// Of the rows below an editor of four lines.
constexpr int kFirstRow = 175;

int widthOfFirstSurface(WindowDriver& window) {
  const Image first =
      window.waitFor("a surface", [](const Image& image) { return surfaceIn(image).count > 0; });
  return surfaceIn(first).size().x;
}

Image waitForBall(WindowDriver& window, double width) {
  return window.waitFor("a ball " + std::to_string(width) + " wide", [&](const Image& image) {
    return std::abs(surfaceIn(image).size().x - width) < 0.05 * width;
  });
}

TEST(FieldViewer, FollowsTheTypingKeepsItsSurfaceAtAnErrorAndSaves) {
  const ScratchFolder work;
  WindowDriver window{
      {"--field=length(x, y, z) = 0.8", "--resolution=32", "--size=720x720", "--ui-scale=1"},
      work.path()};
  const int full = widthOfFirstSurface(window);
  window.click(kEditor);
  window.xdotool({"key", "ctrl+End"});
  window.xdotool({"type", " a/2"});
  const Image half = waitForBall(window, full / 2.0);

  window.xdotool({"type", "*("});
  const Image refused = window.waitFor("an error", [](const Image& image) {
    return patchOf(cropped(image, {0, 150}, {kPanelWidth, 80}), isFailureEdge).count > 50;
  });
  EXPECT_EQ(differenceOf(viewOf(refused), viewOf(half)), 0);
  window.xdotool({"key", "BackSpace", "BackSpace"});
  window.waitForRest();

  window.drag({241, kFirstRow}, {400, kFirstRow});
  waitForBall(window, full);
  window.click(kSaveButton);
  window.waitForRest();
  window.xdotool({"type", "mine"});
  window.xdotool({"key", "Return"});
  waitUntil("the file", [&] { return exists(work / "mine.formula"); });
  EXPECT_THAT(readFile(work / "mine.formula"),
              testing::EndsWith("@param a 2 -2 2\n\nlength(x, y, z) = 0.8 a/2\n"));

  window.drop(work.write("small.formula", "length(x, y, z) = 0.1"));
  waitUntil("the dropped formula", [&] { return window.title().starts_with("small"); });
}

TEST(FieldViewer, TimePlaysPausesAndScrubs) {
  const ScratchFolder work;
  WindowDriver window{{"--field=length(x, y, z) = 0.4 + 0.4exp(-t)", "--resolution=32",
                       "--size=720x720", "--ui-scale=1"},
                      work.path()};
  const int full = widthOfFirstSurface(window);
  window.click({50, kFirstRow});
  waitUntil("a smaller ball", [&] { return surfaceIn(window.picture()).size().x < 0.7 * full; });
  window.xdotool({"key", "p"});
  window.waitForRest();
  window.drag({200, kFirstRow}, {20, kFirstRow});
  waitForBall(window, full);
}

TEST(FieldViewer, ResolutionFollowsItsSliderDuringASweep) {
  const ScratchFolder work;
  WindowDriver window{{"--field=gyroid", "--resolution=8", "--size=720x720", "--ui-scale=1"},
                      work.path()};
  // A histogram of 512 samples is mostly gaps; one of 100,000 is solid.
  const auto barsIn = [](const Image& image) {
    const glm::ivec2 foot{kPlotLeft, patchOf(image, isMarker).high.y - 2};
    const Image row = cropped(image, glm::max(foot, 0), {kPlotRight - kPlotLeft, 1});
    return patchOf(row, [](Pixel pixel) { return pixel.b > 90; }).count;
  };
  EXPECT_LT(barsIn(window.waitFor("a surface",
                                  [](const Image& image) { return surfaceIn(image).count > 0; })),
            100);
  window.xdotool({"key", "space"});
  window.click({190, 243});
  waitUntil("a finer field", [&] { return barsIn(window.picture()) > 240; });
}

}  // namespace
}  // namespace isoscope::test
