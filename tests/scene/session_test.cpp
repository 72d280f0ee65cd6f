#include "scene/session.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <latch>
#include <thread>

#include "core/error.hpp"
#include "render/offscreen_context.hpp"
#include "tests/support/fields.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

using testing::HasSubstr;

class SessionTest : public testing::Test {
 protected:
  // Updates until all work is done, and gives the failures' texts.
  std::string settle() {
    for (session.update(); session.busy(); session.update()) std::this_thread::yield();
    std::string failures;
    for (const Notice& notice : session.takeNotices()) {
      if (notice.kind == Notice::Kind::Failure) failures += notice.text;
    }
    return failures;
  }

  double& level() { return session.scene().surfaces.at(0).level; }

  ScratchFolder folder;
  VolumeFile file{folder.write("ball.nrrd", nrrdOf(ball({20, 20, 20}, {9, 9, 9}, 7)))};
  OffscreenContext context;
  Session session{chooseBackend(BackendWish::Auto), Scene{file}, [] {}};
};

TEST_F(SessionTest, MeshesFollowTheLevel) {
  ASSERT_EQ(settle(), "");
  level() = 0;
  settle();
  const MeshCounts large = session.meshes().counts();
  level() = 4;
  settle();
  EXPECT_GT(session.meshes().counts().triangles, 0);
  EXPECT_LT(session.meshes().counts().triangles, large.triangles / 2);
  level() = 100;
  settle();
  EXPECT_EQ(session.meshes().counts(), MeshCounts{});
}

TEST_F(SessionTest, ASlowDragIsCoarseAndItsEndIsFull) {
  session.open(FieldSource{presetAt("gyroid", glm::ivec3{100})});
  settle();
  const MeshCounts full = session.meshes().counts();
  const auto dragTo = [&](double value) {
    level() = value;
    for (session.update(true); session.busy(); session.update(true)) std::this_thread::yield();
    session.noteDrawing(1000);
  };
  dragTo(0.1);
  EXPECT_EQ(session.coarsening(), 1);
  dragTo(0);
  EXPECT_EQ(session.coarsening(), 2);
  EXPECT_LT(session.meshes().counts().triangles, full.triangles / 3);
  settle();
  EXPECT_EQ(session.coarsening(), 1);
  EXPECT_EQ(session.meshes().counts(), full);
  dragTo(0);
  EXPECT_EQ(session.coarsening(), 1);
}

TEST_F(SessionTest, BadInputLeavesEverythingAsItWas) {
  settle();
  const Scene scene = session.scene();
  const std::uint64_t revision = session.meshes().revision();
  session.open(VolumeFile{folder.write("broken.nrrd", "NRRD0004\ntype: float\n")});
  EXPECT_THAT(settle(), HasSubstr("broken.nrrd"));
  session.open(FieldSource{presetAt("tangle", glm::ivec3{100000})});
  EXPECT_THAT(settle(), HasSubstr("100000x100000x100000"));
  EXPECT_EQ(session.scene(), scene);
  EXPECT_EQ(session.meshes().revision(), revision);
}

TEST_F(SessionTest, SwitchingKeepsEachSideAsItWasLeft) {
  settle();
  level() = 3;
  const Dataset* volume = session.dataset();
  session.showField();
  settle();
  EXPECT_EQ(level(), 0.2);
  EXPECT_NEAR(session.dataset()->statistics.histogram.high, 3, 0.05);
  level() = 1.5;
  session.scene().look.shading = Shading::Flat;

  session.showVolume();
  EXPECT_EQ(session.dataset(), volume);
  EXPECT_EQ(level(), 3);
  EXPECT_EQ(session.scene().look.shading, Shading::Flat);
  session.showField();
  EXPECT_EQ(level(), 1.5);
}

TEST_F(SessionTest, TheExtractorIsKeptFromSourceToSource) {
  Session chosen{
      chooseBackend(BackendWish::Auto), {.source = file, .extractor = ExtractorKind::Scan}, [] {}};
  const auto extractorOnceOpen = [&] {
    for (chosen.update(); chosen.busy(); chosen.update()) std::this_thread::yield();
    return chosen.meshes().plan().extractor;
  };
  EXPECT_EQ(extractorOnceOpen(), ExtractorKind::Scan);
  chosen.showField();
  EXPECT_EQ(extractorOnceOpen(), ExtractorKind::Scan);
  chosen.scene().extractor = ExtractorKind::Histopyramid;
  chosen.showVolume();
  EXPECT_EQ(extractorOnceOpen(), ExtractorKind::Histopyramid);
}

TEST_F(SessionTest, TheNewestOpeningWinsAndCanBeCancelled) {
  session.open(VolumeFile{folder / "missing.nii"});
  session.open(FieldSource{presetNamed("tangle")});
  session.open(file);
  EXPECT_EQ(settle(), "");
  EXPECT_EQ(session.scene().source, Source{file});
  session.open(FieldSource{presetNamed("tangle")});
  session.cancelOpening();
  settle();
  EXPECT_EQ(session.scene().source, Source{file});
}

// 3 frames of 2 channels. Frame f lacks f + 2 samples, and channel 1 lies 100 above channel 0.
std::string framesAndChannels() {
  std::string bytes =
      "NRRD0004\ntype: float\ndimension: 5\nsizes: 12 12 12 2 3\nendian: little\nencoding: raw\n"
      "kinds: domain domain domain vector time\n\n";
  for (int part = 0; part < 6; ++part) {
    const int frame = part / 2;
    Volume volume = ball({12, 12, 12}, {5, 5, 5}, 3 + frame + 100 * (part % 2));
    std::fill_n(volume.samples<float>().begin(), frame + 2, NAN);
    bytes.append(volume.samples<char>().data(), volume.bytes.size());
  }
  return bytes;
}

TEST_F(SessionTest, AFrameKeepsTheSceneAndAChannelAllButItsLevel) {
  session.open(VolumeFile{folder.write("parts.nrrd", framesAndChannels())});
  ASSERT_EQ(settle(), "");
  level() = 1;
  session.scene().step = 2;
  session.scene().crop = Crop{{1, 1, 1}, {11, 11, 11}};
  session.scene().camera.emplace().orbit({0.1, 0.2});
  Scene expected = session.scene();
  const Dataset* before = session.dataset();

  session.chooseFrame(1);
  session.chooseFrame(2);
  EXPECT_EQ(session.dataset(), before);
  EXPECT_EQ(session.newestOptions().frame, 2);
  for (session.update(); session.busy(); session.update()) std::this_thread::yield();
  EXPECT_EQ(session.takeNotices().size(), 0);
  EXPECT_EQ(session.dataset()->statistics.max, 5);
  std::get<VolumeFile>(expected.source).options.frame = 2;
  EXPECT_EQ(session.scene(), expected);

  session.chooseChannel(1);
  session.chooseFrame(0);
  ASSERT_EQ(settle(), "");
  EXPECT_EQ(session.dataset()->statistics.max, 103);
  EXPECT_GT(level(), 90);
  EXPECT_EQ(session.scene().camera, expected.camera);

  session.chooseFrame(3);
  EXPECT_THAT(settle(), HasSubstr("frame"));
  EXPECT_EQ(session.newestOptions().frame, 0);

  session.chooseSeries(0);
  ASSERT_EQ(settle(), "");
  EXPECT_EQ(session.newestOptions(), ReadOptions{.series = 0});
  EXPECT_EQ(session.scene().step, 1);
  EXPECT_FALSE(session.scene().camera);
}

TEST_F(SessionTest, ARawFileWaitsForItsDescription) {
  settle();
  const Scene scene = session.scene();
  const VolumeFile raw{folder.write("bare.raw", std::string(512, 'x'))};
  session.open(raw);
  EXPECT_EQ(settle(), "");
  ASSERT_TRUE(session.rawQuestion());
  session.cancelOpening();
  EXPECT_FALSE(session.rawQuestion());
  EXPECT_EQ(session.scene(), scene);

  // The scene of the command line waits with it.
  Session fresh{chooseBackend(BackendWish::Auto), {.source = raw, .step = 2}, [] {}};
  for (fresh.update(); fresh.busy(); fresh.update()) std::this_thread::yield();
  fresh.answerRawQuestion({{4, 4, 15}, SampleType::Int16, ByteOrder::Big, 32}, {{1, 2, 3}});
  for (fresh.update(); fresh.busy(); fresh.update()) std::this_thread::yield();
  ASSERT_NE(fresh.dataset(), nullptr);
  EXPECT_EQ(fresh.dataset()->grid().bounds().high, glm::dvec3(3, 6, 42));
  EXPECT_EQ(fresh.scene().step, 2);
}

TEST(Dataset, ATitleStandsForTheSourcesName) {
  const auto backend = chooseBackend(BackendWish::Cpu).backend;
  Volume volume = ball({4, 4, 4}, {2, 2, 2}, 1);
  Dataset dataset{VolumeFile{"scans/Jane Roe/"}, backend->upload(copyOf(volume))};
  EXPECT_EQ(nameOf(dataset), "Jane Roe");
  volume.info.title = "CT head";
  dataset.volume = backend->upload(std::move(volume));
  EXPECT_EQ(nameOf(dataset), "CT head");
}

TEST(Worker, ANewJobCancelsTheRunningOne) {
  Worker worker{[] {}};
  std::latch started{1};
  std::vector<int> delivered;
  worker.start([&](Progress& progress) -> Worker::Delivery {
    started.count_down();
    while (!progress.cancelled()) std::this_thread::yield();
    return [&] { delivered.push_back(1); };
  });
  started.wait();
  worker.start([&](Progress& /*progress*/) { return [&] { delivered.push_back(2); }; });
  worker.wait();
  worker.deliver();
  EXPECT_THAT(delivered, testing::ElementsAre(2));
  EXPECT_FALSE(worker.busy());
}

TEST(Worker, AFailureIsThrownOnDelivery) {
  Worker worker{[] {}};
  worker.start([](Progress& /*progress*/) -> Worker::Delivery { throw InputError("bad"); });
  worker.wait();
  EXPECT_THROW(worker.deliver(), InputError);
  EXPECT_FALSE(worker.busy());
}

}  // namespace
}  // namespace isoscope::test
