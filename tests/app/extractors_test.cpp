// --extractor changes how a surface is made, and nothing about the result.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/app/pictures.hpp"
#include "tests/app/process.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

class ClassicExtractors : public testing::Test {
 protected:
  std::string outputOf(Arguments arguments, const std::string& extractor) {
    arguments.insert(arguments.begin(), {"DISPLAY=", program()});
    arguments.insert(arguments.end(), {"--extractor", extractor});
    const Outcome outcome = Process{arguments, folder.path()}.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
  }

  ScratchFolder folder;
  // A ball that one wall cuts open.
  std::string file = folder.write("ball.nrrd", nrrdOf(ball({30, 21, 27}, {14.2, 5.1, 13.3}, 11)));
};

TEST_F(ClassicExtractors, MeshAndExportWhatBitplaneDoes) {
  for (Arguments command : {Arguments{"mesh", file, "--iso=0", "--cap"},
                            Arguments{"mesh", "--field=gyroid", "--resolution=33", "--iso=0.1"}}) {
    command.insert(command.end(), {"--json", "-o", "mesh.ply"});
    const auto expected = nlohmann::json::parse(outputOf(command, "bitplane"));
    const auto expectedBytes = std::filesystem::file_size(folder / "mesh.ply");
    ASSERT_GT(expected["triangles"], 1000);
    for (const char* extractor : {"scan", "histopyramid"}) {
      std::filesystem::remove(folder / "mesh.ply");
      const auto report = nlohmann::json::parse(outputOf(command, extractor));
      EXPECT_EQ(report["extractor"], extractor);
      for (const char* key : {"vertices", "triangles", "bounds"}) {
        EXPECT_EQ(report[key], expected[key]) << extractor << ' ' << key;
      }
      EXPECT_NEAR(report["area"].get<double>() / expected["area"].get<double>(), 1, 1e-12);
      EXPECT_EQ(std::filesystem::file_size(folder / "mesh.ply"), expectedBytes) << extractor;
    }
  }
}

TEST_F(ClassicExtractors, RenderWhatBitplaneDoes) {
  const auto pictureBy = [&](const std::string& extractor) {
    outputOf({"render", file, "--iso=0", "--size=120x90", "-o", extractor + ".png"}, extractor);
    return readPng(folder / (extractor + ".png"));
  };
  const Image expected = pictureBy("bitplane");
  ASSERT_GT(patchOf(expected, isOutside).count, 200);
  EXPECT_LT(differenceOf(pictureBy("scan"), expected), 0.001);
  EXPECT_LT(differenceOf(pictureBy("histopyramid"), expected), 0.001);
}

}  // namespace
}  // namespace isoscope::test
