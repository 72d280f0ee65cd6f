// Drives the real window with the mouse and the keyboard, and looks at its pixels.
#include <gmock/gmock.h>

#include <glm/common.hpp>

#include "tests/app/panel_layout.hpp"
#include "tests/app/restless_volume.hpp"
#include "tests/app/window_driver.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

using testing::HasSubstr;

// Depth into a ball, from 0 far from it to 15 at its centre: level v gives radius 15 - v.
Volume depthInBall() {
  return volumeOf({33, 33, 33}, [](glm::ivec3 at) {
    return std::max(0.0, 15 - glm::length(glm::dvec3{at - 16}));
  });
}

class Viewer : public testing::Test {
 protected:
  static int xOfLevel(double level) {
    return kPlotLeft + static_cast<int>(level / 15 * (kPlotRight - kPlotLeft));
  }

  Image waitForWidth(double width) {
    return window.waitFor("a ball " + std::to_string(width) + " wide", [&](const Image& image) {
      return std::abs(surfaceIn(image).size().x - width) < 0.04 * width;
    });
  }

  Image waitForChangeFrom(const Image& before) {
    return window.waitFor("the view to change", [&](const Image& image) {
      return differenceOf(viewOf(image), viewOf(before)) > 0.02;
    });
  }

  Image waitForView(const Image& expected) {
    return window.waitFor("an earlier view", [&](const Image& image) {
      return differenceOf(viewOf(image), viewOf(expected)) < 0.001;
    });
  }

  void waitForTitle(const std::string& name) {
    waitUntil(name, [&] { return window.title() == name + " - isoscope"; });
  }

  glm::ivec2 belowHistogram(int x, int down) const { return {x, marker.high.y + down}; }

  ScratchFolder inputs;
  ScratchFolder work;
  WindowDriver window{{inputs.write("ball.nrrd", nrrdOf(depthInBall())), "--iso=3",
                       "--size=720x720", "--ui-scale=1"},
                      work.path()};
  // The first picture: a ball of radius 12.
  Image first =
      window.waitFor("a surface", [](const Image& image) { return surfaceIn(image).count > 0; });
  double firstWidth = surfaceIn(first).size().x;
  Patch marker = patchOf(first, isMarker);
};

TEST_F(Viewer, DragsTheLevelSwitchesSourceAndTakesAScreenshot) {
  EXPECT_NEAR(firstWidth, 0.9 * (720 - kPanelWidth), 6);
  EXPECT_NEAR(marker.centre().x, xOfLevel(3), 2);

  // The surface follows while the button is still down.
  window.moveTo(marker.centre());
  window.xdotool({"mousedown", "1"});
  for (const double level : {6.0, 9.0}) {
    window.moveTo({xOfLevel(level), marker.centre().y});
    const Image dragged = waitForWidth(firstWidth * (15 - level) / 12);
    EXPECT_NEAR(patchOf(dragged, isMarker).centre().x, xOfLevel(level), 2);
  }
  window.xdotool({"mouseup", "1"});
  const Image small = window.waitForRest();

  window.click(kFieldButton);
  waitForTitle("Tangle");
  const Image tangle = waitForChangeFrom(small);
  EXPECT_GT(surfaceIn(tangle).count, 2 * surfaceIn(small).count);
  window.click(kVolumeButton);
  waitForView(small);

  work.write("isoscope-001.png", "an earlier picture");
  window.xdotool({"key", "s"});
  waitUntil("the screenshot", [&] { return exists(work / "isoscope-002.png"); });
  window.click(belowHistogram(178, kDownToButtons));
  waitUntil("the second screenshot", [&] { return exists(work / "isoscope-003.png"); });
  EXPECT_EQ(readFile(work / "isoscope-001.png"), "an earlier picture");
  EXPECT_LT(differenceOf(readPng(work / "isoscope-002.png"), viewOf(small)), 0.005);
  EXPECT_EQ(readFile(work / "isoscope-003.png"), readFile(work / "isoscope-002.png"));
}

TEST_F(Viewer, ThePanelKeepsItsOwnInput) {
  // The slider, pulled out over the picture, goes to its end and leaves the camera alone.
  window.drag(belowHistogram(xOfLevel(3), kDownToSlider), {650, 100});
  window.waitFor("no surface", [](const Image& image) { return surfaceIn(image).count < 500; });

  // Letters that are shortcuts elsewhere are a typing mistake here.
  window.click(belowHistogram(200, kDownToLevelBox));
  window.xdotool({"key", "s", "space", "f", "2", "Return"});
  waitUntil("a warning", [&] { return !window.viewer().errSoFar().empty(); });
  EXPECT_THAT(window.viewer().errSoFar(), HasSubstr("\"s f2\": expected a finite number"));

  window.click(belowHistogram(200, kDownToLevelBox));
  window.xdotool({"key", "3", "Return"});
  window.click({kViewCentre.x, 656});  // on the warning, to dismiss it
  waitForView(first);
  const Outcome outcome = window.close();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(is_empty(work.path()));
}

TEST_F(Viewer, TheMouseMovesTheCameraAndKeysChangeTheLook) {
  window.drag(kViewCentre, kViewCentre + glm::ivec2{0, 50}, 3);
  const Image panned = waitForChangeFrom(first);
  EXPECT_NEAR(surfaceIn(panned).centre().y - surfaceIn(first).centre().y, 50, 3);
  window.xdotool({"click", "--repeat", "3", "5"});
  waitForWidth(firstWidth / std::pow(1.15, 3));
  window.xdotool({"key", "f"});
  waitForView(first);

  window.xdotool({"key", "3"});
  const Image wireframe = waitForChangeFrom(first);
  window.drag(kViewCentre, kViewCentre + glm::ivec2{40, 20});
  EXPECT_NEAR(surfaceIn(waitForChangeFrom(wireframe)).centre().y, surfaceIn(first).centre().y, 3);
}

TEST_F(Viewer, OpensADroppedFileAndOutlivesABadOne) {
  window.drop(inputs.write("bad.nii", "not a volume"));
  const Image refused = window.waitFor("a message", [](const Image& image) {
    return patchOf(viewOf(image), isFailureEdge).count > 300;
  });
  EXPECT_THAT(window.viewer().errSoFar(), HasSubstr("bad.nii"));
  window.click(patchOf(refused, isFailureEdge).centre());
  waitForView(first);

  const auto rod =
      volumeOf({12, 12, 60}, [](glm::ivec3 at) { return !isOnWall(at, {12, 12, 60}); });
  window.drop(inputs.write("a rod \u00e9.NRRD", nrrdOf(rod)));
  const glm::ivec2 size = surfaceIn(waitForChangeFrom(first)).size();
  EXPECT_GT(size.y, 3 * size.x);
  EXPECT_THAT(window.title(), HasSubstr("a rod"));
}

TEST_F(Viewer, AnimatesUntilStoppedAndThenRests) {
  window.click(belowHistogram(26, kDownToAnimate));
  waitUntil("the level to rise", [&] {
    return patchOf(window.picture(), isMarker).centre().x > marker.centre().x + 30;
  });
  window.moveTo(kViewCentre);
  window.xdotool({"key", "space"});
  const Image stopped = window.waitForRest();
  EXPECT_LT(surfaceIn(stopped).size().x, 0.9 * firstWidth);
  EXPECT_TRUE(window.waitForRest().pixels == stopped.pixels);
}

TEST_F(Viewer, AnotherExtractorGivesTheSamePicture) {
  // Where the status bar names it, after the route.
  const auto nameIn = [](const Image& image) {
    return cropped(image, {0, image.size.y - kStatusHeight}, {250, kStatusHeight});
  };
  window.click(belowHistogram(kViewPage, kDownToPages));
  window.waitForRest();
  window.click(belowHistogram(200, kDownToSecondRow));
  window.waitForRest();
  window.click(belowHistogram(200, kDownToSecondRow + 55));  // scan
  window.moveTo(kViewCentre);
  const Image scanned = window.waitFor("the extractor's name", [&](const Image& image) {
    return nameIn(image).pixels != nameIn(first).pixels;
  });
  EXPECT_LT(differenceOf(viewOf(scanned), viewOf(first)), 0.001);
  EXPECT_THAT(window.viewer().errSoFar(), testing::IsEmpty());
}

TEST_F(Viewer, SurvivesBeingMinimisedAndResized) {
  window.setMinimised(true);
  window.resize({1, 1});
  window.setMinimised(false);
  window.waitForRest();
  window.resize({900, 700});
  window.waitFor("a centred ball", [](const Image& image) {
    const glm::ivec2 middle{(900 - kPanelWidth) / 2, (700 - kStatusHeight) / 2};
    return glm::length(glm::dvec2{surfaceIn(image).centre() - middle}) < 3;
  });
  EXPECT_EQ(window.close().status, 0);
}

TEST(ViewerAlone, OffersACoarserStepOnceAndTakesItBack) {
  const ScratchFolder work;
  WindowDriver window{
      {writeRestlessBall(work), "--iso=100", "--backend=cpu", "--size=720x720", "--ui-scale=1"},
      work.path(),
      withLittleMemory({"env"})};
  const auto noticeIn = [](const Image& image) { return patchOf(viewOf(image), isFailureEdge); };
  const auto waitForOffer = [&] {
    return window.waitFor("an offer", [&](const Image& image) {
      return noticeIn(image).count > 300 && surfaceIn(image).count < 500;
    });
  };
  const Image refused = waitForOffer();
  const Patch marker = patchOf(refused, isMarker);
  const Patch notice = noticeIn(refused);

  // Long enough for previews, some of which fit.
  window.moveTo(marker.centre());
  window.xdotool({"mousedown", "1"});
  for (int x = 1; x <= 60; ++x) window.moveTo(marker.centre() + glm::ivec2{x, 0});
  window.xdotool({"mouseup", "1"});
  EXPECT_EQ(noticeIn(waitForOffer()).size(), notice.size());
  EXPECT_THAT(window.viewer().errSoFar(), testing::MatchesRegex("[^\n]*; step 2 should fit\n"));

  window.click({kPanelWidth + notice.low.x + 50, notice.high.y - 24});
  window.waitFor("a ball and no notice", [&](const Image& image) {
    return noticeIn(image).count == 0 && surfaceIn(image).count > 2000;
  });
  window.click({kViewPage, marker.high.y + kDownToPages});
  window.waitForRest();
  window.click({248, marker.high.y + kDownToFirstRow});  // one less
  waitForOffer();
}

// The built-in volume and the panel at twice the size, with the pointer still exact.
void expectDoubleSize(const std::string& option, const Arguments& settings) {
  const ScratchFolder work;
  WindowDriver window{{"--size=1240x1000", option}, work.path(), settings};
  const Image picture = window.waitFor("a surface", [](const Image& image) {
    return patchOf(cropped(image, {2 * kPanelWidth, 0}, {592, 900}), isOutside).count > 50000;
  });
  EXPECT_EQ(window.title(), "C60 electron density - isoscope");
  const Patch marker = patchOf(picture, isMarker);
  EXPECT_NEAR(marker.size().y, 2 * 98, 4);
  window.click({400, marker.centre().y});
  window.waitFor("the marker under the pointer", [](const Image& image) {
    return std::abs(patchOf(image, isMarker).centre().x - 400) <= 2;
  });
  window.xdotool({"key", "s"});
  waitUntil("the screenshot", [&] { return exists(work / "isoscope-001.png"); });
  EXPECT_EQ(readPng(work / "isoscope-001.png").size,
            glm::ivec2(1240, 1000) - 2 * glm::ivec2(kPanelWidth, kStatusHeight));
}

TEST(ViewerAlone, FollowsTheUiScale) { expectDoubleSize("--ui-scale=2", {}); }

TEST(ViewerAlone, FillsAFramebufferOfTwiceTheWindowsSize) {
  const auto library =
      std::filesystem::canonical("/proc/self/exe").replace_filename("libdense_display.so");
  expectDoubleSize("--shading=smooth", {"LD_PRELOAD=" + library.string()});
}

}  // namespace
}  // namespace isoscope::test
