// Cleans, measures and exports in the real window, with the mouse alone.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/app/panel_layout.hpp"
#include "tests/app/window_driver.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

class FinishingViewer : public testing::Test {
 protected:
  void clickBelowHistogram(int x, int down) {
    window.click({x, kFoot + down});
    window.waitForRest();
  }

  nlohmann::json exported(const std::string& name) {
    waitUntil(name, [&] { return exists(work / name); });
    return nlohmann::json::parse(
        Process{{program(), "info", name, "--json"}, work.path()}.wait().out);
  }

  // Of the histogram, under a name of one line.
  static constexpr int kFoot = 283;

  ScratchFolder work;
  WindowDriver window{{"--size=720x720", "--ui-scale=1"}, work.path()};
};

TEST_F(FinishingViewer, AScanBecomesAClosedStl) {
  constexpr glm::ivec2 kSaveButton{180, 425};
  window.drop(work.write("scan.nrrd", nrrdOf(hollowBallAndDust())));
  waitUntil("the scan", [&] { return window.title().starts_with("scan"); });
  window.waitForRest();
  clickBelowHistogram(133, kDownToAnimate);        // caps
  clickBelowHistogram(277, kDownToSecondRow);      // keep one
  clickBelowHistogram(26, kDownToSecondRow + 68);  // fill cavities
  clickBelowHistogram(98, kDownToPages);
  clickBelowHistogram(150, kDownToFirstRow);  // smooth
  clickBelowHistogram(258, kDownToButtons);
  window.click(kSaveButton);
  const auto stl = exported("scan.stl");
  EXPECT_EQ(stl["closed"], true);
  EXPECT_EQ(stl["components"], 1);
  EXPECT_NEAR(stl["volume"], kCutBallVolume, 0.015 * kCutBallVolume);

  clickBelowHistogram(93, kDownToButtons);  // measure
  window.click({550, 42});
  window.waitFor("the curve of the area", [](const Image& image) {
    const Image plot = cropped(image, {410, 26}, {280, 112});
    return patchOf(plot, [](Pixel pixel) { return pixel.b > 200 && pixel.r < 120; }).size().x > 200;
  });
  window.click({550, 215});
  window.waitForRest();
  window.xdotool({"key", "Return"});
  waitUntil("the plot's numbers", [&] { return exists(work / "scan.csv"); });
  EXPECT_EQ(std::ranges::count(readFile(work / "scan.csv"), '\n'), 65);
}

TEST_F(FinishingViewer, EachLabelThatIsTickedHasASurface) {
  window.drop(work.write("map.nrrd", nrrdOf(volumeOf({16, 5, 5}, [](glm::ivec3 at) {
                           return at.x % 5 % 4 * (at.y % 4) * (at.z % 4) > 0 ? at.x / 5 + 1 : 0;
                         }))));
  waitUntil("the map", [&] { return window.title().starts_with("map"); });
  window.waitForRest();
  clickBelowHistogram(230, -120);
  clickBelowHistogram(58, -60);  // the second of three
  clickBelowHistogram(258, 147);
  window.xdotool({"key", "Return"});
  const auto stl = exported("map.stl");
  EXPECT_EQ(stl["components"], 2);
  EXPECT_EQ(stl["bounds"][0][0], 0.5);
  EXPECT_EQ(stl["bounds"][1][0], 13.5);
}

}  // namespace
}  // namespace isoscope::test
