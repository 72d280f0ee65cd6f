// A field on show, while it is edited, played and saved.
#include <gmock/gmock.h>

#include <atomic>
#include <glm/matrix.hpp>
#include <thread>

#include "geometry/field_program.hpp"
#include "render/offscreen_context.hpp"
#include "scene/formula_files.hpp"
#include "scene/session.hpp"
#include "tests/scene/forwarding_backend.hpp"
#include "tests/support/fields.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

using testing::HasSubstr;

struct Compilations {
  std::atomic<int> count = 0;
  std::atomic<bool> fail = false;
};

class WatchedCompiler final : public ForwardingBackend {
 public:
  WatchedCompiler(std::shared_ptr<const Backend> real, Compilations& compilations)
      : ForwardingBackend(std::move(real)), compilations_(compilations) {}

  std::shared_ptr<const FieldProgram> compile(const FieldTapes& tapes) const override {
    ++compilations_.count;
    if (compilations_.fail) throw NoCompiler("there is none");
    return ForwardingBackend::compile(tapes);
  }

 private:
  Compilations& compilations_;
};

class FieldSession : public testing::Test {
 protected:
  ChosenBackend watched() {
    ChosenBackend chosen = chooseBackend(BackendWish::Auto);
    chosen.backend = std::make_shared<WatchedCompiler>(chosen.backend, compilations);
    return chosen;
  }

  // Gives the notices' texts.
  std::string settle(bool isMoving = false) {
    for (session.update(isMoving); session.busy(); session.update(isMoving))
      std::this_thread::yield();
    std::string texts;
    for (const Notice& notice : session.takeNotices()) texts += notice.text;
    return texts;
  }

  std::string type(std::string_view text) {
    session.editFormula(Formula{text});
    return settle();
  }

  Field& field() { return *fieldOf(session.scene().source); }
  double& level() { return session.scene().surfaces.at(0).level; }

  double enclosedVolume() {
    return enclosedVolumeOf(session.meshes().buffers(0).download()) *
           glm::determinant(session.dataset()->grid().indexToWorld);
  }

  static double ballOf(double radius) { return 4.18879 * radius * radius * radius; }

  void SetUp() override { settle(); }

  Compilations compilations;
  ScratchFolder folder;
  OffscreenContext context;
  Session session{watched(), Scene{FieldSource{presetAt("tangle", glm::ivec3{48})}}, [] {}};
};

TEST_F(FieldSession, AnotherFormulaStartsAfreshAndAnEditDoesNot) {
  type(field().formula->text + " + 0.1x");
  EXPECT_EQ(level(), 0.2);
  EXPECT_EQ(nameOf(*session.dataset()), "Tangle");
  EXPECT_EQ(type("xx + yy + zz = 0.64"), "");
  EXPECT_EQ(nameOf(*session.dataset()), "Formula");
  EXPECT_NEAR(enclosedVolume(), ballOf(0.8), 0.01);
  level() = -0.28;
  type("xx + yy + zz = 0.53");
  EXPECT_NEAR(enclosedVolume(), ballOf(0.5), 0.01);
}

TEST_F(FieldSession, TheLevelFollowsTheTypingUntilItIsMoved) {
  type("xx + yy + zz");
  EXPECT_GT(level(), 0.1);
  type("xx + yy + zz - 4");
  EXPECT_LT(level(), -1);
  field().bounds = {glm::dvec3{-3}, glm::dvec3{3}};
  settle();
  EXPECT_EQ(level(), 0);
}

TEST_F(FieldSession, ValuesMoveWithoutCompilingAndTheStatisticsFollowAtRest) {
  type("length(x, y, z) = a/2 + t");
  const int before = compilations.count;
  const Dataset* dataset = session.dataset();
  field().values.time = 0.3;
  settle(true);
  EXPECT_NEAR(enclosedVolume(), ballOf(0.8), 0.01);
  field().values.parameters["a"].set(0.2);
  settle(true);
  EXPECT_NEAR(enclosedVolume(), ballOf(0.4), 0.01);
  EXPECT_EQ(compilations.count, before);
  EXPECT_EQ(session.dataset(), dataset);
  settle();
  EXPECT_NEAR(session.dataset()->statistics.max, std::sqrt(3) - 0.4, 1e-6);
  EXPECT_NEAR(enclosedVolume(), ballOf(0.4), 0.01);
}

TEST_F(FieldSession, GridAndSheetAreLiveWhileTimeRuns) {
  type("length(x, y, z) = 0.6 + t");
  field().resolution = {60, 61, 62};
  field().bounds.high.x = 1.5;
  field().values.sheet = 0.2;
  field().values.time = 0.1;
  settle(true);
  EXPECT_EQ(session.dataset()->grid().dims, field().resolution);
  EXPECT_TRUE(session.takeWantsFit());
  EXPECT_NEAR(enclosedVolume(), ballOf(0.8) - ballOf(0.6), 0.01);
  level() = -0.2;
  settle();
  EXPECT_NEAR(enclosedVolume(), ballOf(0.6) - ballOf(0.4), 0.01);
}

TEST_F(FieldSession, AFailedEditIsToldOnceAndLeavesTheSurface) {
  const MeshCounts counts = session.meshes().counts();
  field().resolution = glm::ivec3{100000};
  EXPECT_THAT(settle(), HasSubstr("not enough"));
  EXPECT_EQ(settle(), "");
  EXPECT_EQ(session.meshes().counts(), counts);
  field().resolution = glm::ivec3{20};
  settle();
  EXPECT_LT(session.meshes().counts().triangles, counts.triangles / 2);
}

TEST_F(FieldSession, VIsTheOpenVolumeWhichIsNotReadAgain) {
  const auto path = folder.write("ball.nrrd", nrrdOf(ball({30, 30, 30}, {14, 14, 14}, 10)));
  session.open(VolumeFile{path});
  settle();
  std::filesystem::remove(path);
  session.showField();
  EXPECT_EQ(type("v > 0 and x < 14"), "");
  EXPECT_NEAR(enclosedVolume(), ballOf(10) / 2, 45);
  type("v");
  level() = 2;
  field().values.sheet = 4;
  settle();
  EXPECT_NEAR(enclosedVolume(), ballOf(10) - ballOf(6), 40);
}

TEST_F(FieldSession, ACutLeavesTheRestOfAScanAlone) {
  session.open(VolumeFile{
      folder.write("steep.nrrd", nrrdOf(volumeOf({30, 30, 30}, [](glm::ivec3 at) {
                     return std::clamp(200 * (10 - glm::distance(glm::dvec3{at}, glm::dvec3{14.2})),
                                       -300.0, 900.0);
                   })))});
  settle();
  session.showField();
  settle();
  type("v > 0");
  const Mesh whole = session.meshes().buffers(0).download();
  type("v > 0 and z < 27");
  EXPECT_EQ(areaOf(session.meshes().buffers(0).download()), areaOf(whole));
  type("v > 0 and z < 14.2");
  EXPECT_NEAR(enclosedVolume(), enclosedVolumeOf(whole) / 2, 10);
}

TEST_F(FieldSession, ConditionsOnLabelsSelectJustThose) {
  // Three cubes of three samples a side, labelled 1, 2 and 3.
  session.open(VolumeFile{
      folder.write("labels.nrrd", nrrdOf(volumeOf({16, 5, 5}, [](glm::ivec3 at) {
                     return at.x % 5 % 4 * (at.y % 4) * (at.z % 4) > 0 ? at.x / 5 + 1 : 0;
                   })))});
  settle();
  session.showField();
  settle();
  session.scene().measures = true;
  for (const auto& [text, pieces] : {std::pair{"v > 0", 3},
                                     {"v > 1", 2},
                                     {"v >= 1", 3},
                                     {"v == 2", 1},
                                     {"v == 1 or v == 3", 2},
                                     {"min(v, 1)", 3}}) {
    type(text);
    EXPECT_EQ(session.meshes().reports().at(0).pieces.pieces, pieces) << text;
  }
}

TEST_F(FieldSession, WithoutACompilerTheCpuEvaluatesAndSaysSoOnce) {
  compilations.fail = true;
  EXPECT_THAT(type("xx + yy + zz = 0.64"), HasSubstr("evaluated on the CPU: there is none"));
  EXPECT_EQ(type("xx + yy + zz = 0.25"), "");
  EXPECT_NEAR(enclosedVolume(), ballOf(0.5), 0.01);
}

TEST_F(FieldSession, ASavedFormulaOpensAsItWas) {
  type("xx + yy + zz - r");
  field().values.parameters["r"].set(0.36);
  field().level = 0.28;
  writeField(asFormulaPath(folder / "my bäll"), field());
  session.open(FieldSource{presetNamed("torus")});
  settle();
  session.open(sourceAt(folder / "my bäll.formula"));
  EXPECT_EQ(settle(), "");
  EXPECT_EQ(nameOf(*session.dataset()), "my bäll");
  EXPECT_NEAR(enclosedVolume(), ballOf(0.8), 0.01);
}

}  // namespace
}  // namespace isoscope::test
