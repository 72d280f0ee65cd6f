#include "scene/coarser_step.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "render/offscreen_context.hpp"
#include "scene/session.hpp"
#include "tests/scene/forwarding_backend.hpp"
#include "tests/support/fields.hpp"

namespace isoscope::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr std::uint64_t kGibibyte = 1 << 30;
constexpr std::uint64_t kPlenty = 4096 * kGibibyte;
constexpr MeshCounts kTenGibibytes{kGibibyte / 4, kGibibyte / 2};

NeedsCoarserStep offerFor(const LimitError& cause, int step = 1, std::uint64_t free = kPlenty) {
  return {cause, View{.end = glm::ivec3{2000}, .step = step}, free};
}

class RefusingSink final : public MeshSink {
  void provide(MeshCounts counts, std::uint32_t /*patches*/, const Writer& write) override {
    if (counts.vertices > 3) throw LimitError("not enough graphics memory; choose another level");
    write({.counts = counts});
  }
};

TEST(CoarserStep, AMeshGoesWithTheSquareOfThePresentStep) {
  const MeshTooLarge cause{kTenGibibytes, Shortage{"GPU memory", 10 * kGibibyte, 3 * kGibibyte}};
  EXPECT_STREQ(offerFor(cause).what(),
               "a mesh of 268,435,456 vertices and 536,870,912 triangles (10.0 GiB) is beyond the "
               "3.0 GiB of GPU memory that is free; --step 3 should fit");
  EXPECT_THAT(offerFor(cause, 4).what(),
              AllOf(HasSubstr("at step 4, "), EndsWith("--step 11 should fit")));
}

TEST(CoarserStep, AMeshBeyondItsIndicesHasToFitTheMemoryToo) {
  const MeshTooLarge cause{{5'000'000'000, 10'000'000'000}};
  EXPECT_THAT(offerFor(cause).problem(), HasSubstr("4,294,967,295 vertices that 32-bit indices"));
  EXPECT_EQ(offerFor(cause).step(), 2);
  EXPECT_EQ(offerFor(cause, 1, 8 * kGibibyte).step(), 7);
}

TEST(CoarserStep, ScratchMemoryGoesWithTheCube) {
  const MemoryError cause{"no; try --backend cpu", {"GPU memory", 10 * kGibibyte, kGibibyte}};
  EXPECT_STREQ(offerFor(cause).what(),
               "meshing 2000x2000x2000 samples takes a further 10.0 GiB, which is beyond the 1.0 "
               "GiB of GPU memory that is free; --step 3 should fit");
}

TEST(CoarserStep, AnUnknownLimitDoublesTheStepAndLosesItsOwnAdvice) {
  EXPECT_STREQ(offerFor(LimitError{"too much; choose another level"}, 3).what(),
               "at step 3, too much; --step 6 should fit");
  EXPECT_EQ(offerFor(MeshTooLarge{kTenGibibytes}, 3).step(), 6);
  EXPECT_THAT(offerFor(MeshTooLarge{kTenGibibytes, Shortage{"memory", 1, kPlenty}}).what(),
              EndsWith("beyond the memory that isoscope can get; --step 2 should fit"));
}

TEST(CoarserStep, NoStepIsOfferedThatLeavesNoCells) {
  const MeshTooLarge cause{kTenGibibytes, Shortage{"memory", 10 * kGibibyte, 0}};
  EXPECT_EQ((NeedsCoarserStep{cause, View::whole({9000, 9000, 5}), 0}.step()), 4);
  const NeedsCoarserStep flat{cause, View::whole({9000, 9000, 2}), 0};
  EXPECT_EQ(flat.step(), std::nullopt);
  EXPECT_THAT(flat.what(), AllOf(HasSubstr("--crop"), Not(HasSubstr("--step"))));
}

TEST(CoarserStep, ASinkGivesTheSizeOfWhatItRefusesAndPassesOnAWritersError) {
  EXPECT_THAT([] { RefusingSink{}.fill(kTenGibibytes, {}); },
              testing::ThrowsMessage<MeshTooLarge>(
                  EndsWith("(10.0 GiB) is beyond the graphics memory that is free")));
  const auto failing = [](const MeshSpan& /*mesh*/) { throw MemoryError{"scratch", {}}; };
  EXPECT_THROW(RefusingSink{}.fill({3, 1}, failing), MemoryError);
}

TEST(CoarserStep, ArraysThatFitOnlyOneAtATimeAreRefused) {
  const auto backend = chooseBackend(BackendWish::Cpu).backend;
  const std::uint64_t each = backend->availableMemory() / 10 * 7;
  const auto mesh = backend->makeMesh();
  const auto untouched = [](const MeshSpan& /*mesh*/) {};
  EXPECT_THROW(mesh->fill({each / sizeof(Vertex), each / sizeof(Triangle)}, untouched),
               MeshTooLarge);
}

// The CPU with room for a few triangles, which it makes out to be nearly enough for any mesh.
class Cramped final : public ForwardingBackend {
 public:
  static constexpr std::uint64_t kMostTriangles = 8000;

  Cramped() : ForwardingBackend(chooseBackend(BackendWish::Cpu).backend) {}

  std::unique_ptr<Extractor> makeExtractor(ExtractorKind kind, Welding welding) const override {
    return std::make_unique<Refusing>(ForwardingBackend::makeExtractor(kind, welding));
  }

 private:
  struct Refusing final : Extractor {
    explicit Refusing(std::unique_ptr<Extractor> wrapped) : real(std::move(wrapped)) {}

    MeshCounts extract(ResidentVolume& volume, const View& view, Level level, MeshSink& sink,
                       const Progress& progress) override {
      const MeshCounts counts = real->extract(volume, view, level, sink, progress);
      if (counts.triangles <= kMostTriangles) return counts;
      throw MeshTooLarge{counts, Shortage{"memory", counts.byteCount(), counts.byteCount() - 1}};
    }

    std::unique_ptr<Extractor> real;
  };
};

TEST(CoarserStep, ASessionOffersLargerStepsUntilOneFits) {
  const OffscreenContext context;
  Session session{{std::make_shared<Cramped>(), "a test"},
                  Scene{FieldSource{presetAt("gyroid", glm::ivec3{64})}},
                  [] {}};
  const auto settle = [&] {
    for (session.update(); session.busy(); session.update()) std::this_thread::yield();
  };
  settle();
  for (const double level : {0.1, 0.2, 0.3}) {
    session.scene().surfaces.at(0).level = level;
    settle();
  }
  std::vector<int> offers;
  for (auto notices = session.takeNotices(); !notices.empty(); notices = session.takeNotices()) {
    ASSERT_EQ(notices.size(), 1);
    ASSERT_GT(notices[0].step, session.scene().step);
    EXPECT_TRUE(notices[0].isAboutMeshes);
    EXPECT_THAT(notices[0].text, Not(HasSubstr("--")));
    session.scene().step = offers.emplace_back(notices[0].step.value_or(0));
    session.finishMeshes();
  }
  EXPECT_GE(offers.size(), 2);
  EXPECT_FALSE(session.meshes().failed());
  EXPECT_GT(session.meshes().counts().triangles, 0);
}

}  // namespace
}  // namespace isoscope::test
