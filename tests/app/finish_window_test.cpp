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
  nlohmann::json exported(const std::string& name) {
    waitUntil(name, [&] { return exists(work / name); });
    return nlohmann::json::parse(
        Process{{program(), "info", name, "--json"}, work.path()}.wait().out);
  }

  ScratchFolder work;
  WindowDriver window{inPlainWindow({}), work.path()};
};

TEST_F(FinishingViewer, AScanBecomesAClosedStl) {
  window.drop(work.write("scan.nrrd", nrrdOf(hollowBallAndDust())));
  waitUntil("the scan", [&] { return window.title().starts_with("scan"); });
  window.waitForRest();
  for (const char* name : {"Cap the walls", "Clean", "largest +", "Fill cavities", "Refine"})
    window.press(name);
  window.press("Smooth", 0.25);
  for (const char* name : {"File", "File/Export mesh\u2026", "Save"}) window.press(name);
  const auto stl = exported("scan.stl");
  EXPECT_EQ(stl["closed"], true);
  EXPECT_EQ(stl["components"], 1);
  EXPECT_NEAR(stl["volume"], kCutBallVolume, 0.015 * kCutBallVolume);

  window.press("Measure");
  window.press("Plot against the level");
  window.waitFor("the curve of the area", [](const Image& image) {
    const Image plot = cropped(image, {410, 58}, {280, 112});
    return patchOf(plot, [](Pixel pixel) { return pixel.b > 200 && pixel.r < 120; }).size().x > 200;
  });
  window.press("Save as CSV");

  window.waitForRest();
  window.xdotool({"key", "Return"});
  waitUntil("the plot's numbers", [&] { return exists(work / "scan.csv"); });
  EXPECT_EQ(std::ranges::count(readFile(work / "scan.csv"), '\n'), 65);
}

TEST_F(FinishingViewer, AStackWithoutAScaleGivesPorosityAndAreaInRealUnits) {
  const Volume half = volumeOf({5, 5, 5}, [](glm::ivec3 at) { return at.x < 2 ? 0 : 9; });
  window.drop(work.write("stack.nrrd", nrrdOf(half)));
  waitUntil("the stack", [&] { return window.title().starts_with("stack"); });
  window.enter("Level 1", "4.5");
  window.press("Measure");
  window.waitForText("Measured area", "16");

  for (const char* name : {"Set\u2026", "Unit", "microns"}) window.press(name);
  window.enter("Spacing z", "-1");
  window.enter("Spacing z", "2.5");
  window.waitForText("Measured area", "40 microns\u00b2");
  window.press("Cap the walls, for volume and porosity");
  window.waitForText("Measured porosity", "37.5%");
  window.press("Copy");
  EXPECT_THAT(window.clipboard(), testing::HasSubstr("volume\t100 microns\u00b3\n"));

  for (const char* name : {"Set\u2026", "As in the file"}) window.press(name);
  EXPECT_EQ(window.waitForText("Measured volume", "40"), "40");
  for (const char* name : {"File", "File/Export mesh\u2026"}) window.press(name);
  window.waitForText("Printed size", "4 \u00d7 4 \u00d7 4 mm");
}

TEST_F(FinishingViewer, TheExportDialogShowsTheCapsThatAClipPlaneBrings) {
  window.drop(work.write("scan.nrrd", nrrdOf(hollowBallAndDust())));
  waitUntil("the scan", [&] { return window.title().starts_with("scan"); });
  window.waitForRest();
  window.xdotool({"key", "c"});
  window.waitForText("Cap the walls", "on");
  window.xdotool({"key", "ctrl+e"});
  EXPECT_EQ(window.control("Cap the walls, as a solid to print needs").text, "on");
  window.press("Save");
  EXPECT_EQ(exported("scan.stl")["closed"], true);
}

TEST_F(FinishingViewer, EachLabelThatIsTickedHasASurface) {
  window.drop(work.write("map.nrrd", nrrdOf(volumeOf({16, 5, 5}, [](glm::ivec3 at) {
                           return at.x % 5 % 4 * (at.y % 4) * (at.z % 4) > 0 ? at.x / 5 + 1 : 0;
                         }))));
  waitUntil("the map", [&] { return window.title().starts_with("map"); });
  window.waitForRest();
  window.press("Labels");
  window.press("Label 2");
  window.xdotool({"key", "ctrl+e"});
  window.press("Save");
  const auto stl = exported("map.stl");
  EXPECT_EQ(stl["components"], 2);
  EXPECT_EQ(stl["bounds"][0][0], 0.5);
  EXPECT_EQ(stl["bounds"][1][0], 13.5);
}

}  // namespace
}  // namespace isoscope::test
