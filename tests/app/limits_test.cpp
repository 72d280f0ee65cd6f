// The real program, on volumes and meshes beyond 32 bits and beyond memory.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/app/process.hpp"
#include "tests/app/restless_volume.hpp"

namespace isoscope::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Limits, AMeshBeyondMemoryGetsAStepThatFits) {
  const ScratchFolder folder;
  const std::string file = writeRestlessBall(folder);
  for (const Arguments& command :
       {Arguments{"mesh", "-o", "a.ply"}, Arguments{"render", "-o", "a.png", "--size=64x64"}}) {
    Arguments words = withLittleMemory({program()});
    words.insert(words.end(), command.begin(), command.end());
    words.insert(words.end(), {file, "--iso=100", "--backend=cpu"});
    const Outcome refused = Process{words, folder.path()}.wait();
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err,
                testing::MatchesRegex("isoscope: a mesh of [0-9,]+ vertices and [0-9,]+ triangles "
                                      "\\([0-9.]+ GiB\\) is beyond [^;]+; --step 2 should fit\n"));
    EXPECT_FALSE(exists(folder / command[2]));

    words.emplace_back("--step=2");
    const Outcome accepted = Process{words, folder.path()}.wait();
    EXPECT_EQ(accepted.status, 0) << accepted.err;
    EXPECT_TRUE(exists(folder / command[2]));
  }
}

TEST(Limits, HugeRawFileKeepsItsBallInTheFarCorner) {
  constexpr glm::ivec3 kDims{1630, 1630, 1630};
  constexpr glm::ivec3 kCentre = kDims - 3;
  static_assert(std::int64_t{kDims.x} * kDims.y * (kCentre.z - 1) > std::int64_t{1} << 32);
  const auto samples = static_cast<std::uint64_t>(countOf(kDims));
  if (availableHostMemory() < samples * 3 / 2) GTEST_SKIP() << "too little memory";
  const ScratchFolder folder;
  const auto path = folder.write("a_1630x1630x1630_uint8.raw", "");
  std::filesystem::resize_file(path, samples);  // a hole, which takes no space
  {
    std::ofstream file{path, std::ios::in | std::ios::binary};
    for (int index = 0; index < 27; ++index) {
      file.seekp(flatIndex(kCentre - 1 + coordinatesOf(index, glm::ivec3{3}), kDims)).put('d');
    }
  }

  // The first level is half-way between the two values only if the histogram holds both.
  const Outcome outcome =
      Process{{program(), "mesh", path, "-o", "a.ply", "--json"}, folder.path()}.wait();
  if (outcome.err.find("not enough GPU memory") != std::string::npos) GTEST_SKIP() << outcome.err;
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(report["iso"], 'd' / 2);
  EXPECT_EQ(report["bounds"], nlohmann::json({{1625.5, 1625.5, 1625.5}, {1628.5, 1628.5, 1628.5}}));
  EXPECT_THAT(readFile(folder / "a.ply"),
              AllOf(HasSubstr("element vertex 54\n"), HasSubstr("element face 104\n")));
}

}  // namespace
}  // namespace isoscope::test
