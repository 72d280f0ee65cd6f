#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <numbers>

#include "tests/app/commands_test.hpp"
#include "tests/app/pictures.hpp"
#include "tests/app/process.hpp"
#include "tests/support/nrrd_file.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {
namespace {

struct Ply {
  std::vector<std::array<glm::vec3, 2>> vertices;  // position and normal
  double enclosedVolume = 0;
};

Ply readPly(const std::filesystem::path& path, const Json& report) {
  const std::string bytes = readFile(path);
  const char* next = bytes.data() + bytes.find("end_header\n") + 11;
  Ply ply;
  ply.vertices.resize(report["vertices"]);
  const std::size_t vertexBytes = ply.vertices.size() * sizeof ply.vertices[0];
  if (next + vertexBytes + 13 * report["triangles"].get<std::size_t>() !=
      bytes.data() + bytes.size()) {
    throw std::runtime_error("the PLY's size disagrees with the report");
  }
  std::copy_n(next, vertexBytes, reinterpret_cast<char*>(ply.vertices.data()));
  for (next += vertexBytes; next != bytes.data() + bytes.size(); next += 13) {
    std::array<std::uint32_t, 3> corners{};
    std::memcpy(corners.data(), next + 1, 12);
    const auto at = [&](int corner) { return glm::dvec3{ply.vertices.at(corners.at(corner))[0]}; };
    ply.enclosedVolume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
  }
  return ply;
}

TEST_F(Commands, HelpAndVersion) {
  EXPECT_THAT(run({"--version"}).out, testing::MatchesRegex("isoscope [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const Outcome help = run({"--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* word : {"info", "mesh", "render", "bench", "doctor", "--iso", "--field"}) {
    EXPECT_THAT(help.out, HasSubstr(word));
  }
  EXPECT_THAT(run({"mesh", "--help"}).out, HasSubstr("--output"));
}

TEST_F(Commands, InfoDescribesTheVolume) {
  const auto file =
      write(volumeOf({2, 3, 4}, [](glm::ivec3 at) { return at.z == 3 ? std::nan("") : at.y; }),
            "space: LPS\nspace directions: (0,2,0) (0,0,3) (5,0,0)\n"
            "space origin: (7,8,9)\nspace units: \"mm\" \"mm\" \"mm\"\n");
  const Json info = json({"info", file});
  const Json expected = Json::parse(R"({
    "format": "nrrd", "dims": [2, 3, 4], "dtype": "float32", "min": 0, "max": 2, "mean": 1,
    "non_finite": 6, "spacing": [2, 3, 5], "units": "mm", "frame": "LPS",
    "series": 0, "all_series": [],
    "index_to_world": [[0, 0, 5, 7], [2, 0, 0, 8], [0, 3, 0, 9], [0, 0, 0, 1]]})");
  for (const auto& entry : expected.items())
    EXPECT_EQ(info[entry.key()], entry.value()) << entry.key();
  const Outcome text = run({"info", file});
  EXPECT_THAT(text.out, HasSubstr("2x3x4 float32"));
  EXPECT_THAT(text.err, HasSubstr("6 samples are missing"));
  expectRefusal({"info", file, "--series=1"}, 1, "no series 1");
}

TEST_F(Commands, BoundsAreInTheWorldHoweverCroppedOrCapped) {
  const auto file = write(volumeOf({5, 5, 5}, [](glm::ivec3 at) { return at == glm::ivec3{2}; }),
                          "space: RAS\nspace directions: (3,0,0) (0,3,0) (0,0,3)\n"
                          "space origin: (10,10,10)\n");
  for (const char* option : {"--step=1", "--cap", "--crop=1:4,1:5,0:4"}) {
    const Json mesh = json({"mesh", file, "--iso", "0.5", option});
    EXPECT_EQ(mesh["bounds"], Json::parse("[[14.5, 14.5, 14.5], [17.5, 17.5, 17.5]]")) << option;
    EXPECT_EQ(mesh["vertices"], 6);
    EXPECT_EQ(mesh["triangles"], 8);
    EXPECT_NEAR(mesh["area"], 9 * std::numbers::sqrt3, 1e-9);
    EXPECT_EQ(mesh["iso"], 0.5);
    EXPECT_EQ(mesh["extractor"], "bitplane");
  }
}

TEST_F(Commands, AMirroredBallIsWrittenWithPositiveVolume) {
  for (const double sign : {1, -1}) {
    const auto distances = volumeOf({20, 20, 20}, [&](glm::ivec3 at) {
      return sign * (7 - glm::length(glm::dvec3{at} - 9.5));
    });
    const auto file = write(distances, "space: RAS\nspace directions: (-1,0,0) (0,1,0) (0,0,1)\n");
    const Json report =
        json({"mesh", file, "--iso=0", "--inside", sign > 0 ? "above" : "below", "-o", "ball.ply"});
    const Ply ply = readPly(folder / "ball.ply", report);
    EXPECT_NEAR(ply.enclosedVolume, 4 * std::numbers::pi * 343 / 3, 25);
    for (const auto& [position, normal] : ply.vertices) {
      ASSERT_LT(glm::distance(normal, glm::normalize(position - glm::vec3{-9.5, 9.5, 9.5})), 0.02);
    }
  }
}

TEST_F(Commands, NormalsFollowShearedAxes) {
  const auto file = write(volumeOf({4, 4, 4}, [](glm::ivec3 at) { return at.x; }),
                          "space: RAS\nspace directions: (1,0,0) (0.5,0.866,0) (0,0,1)\n");
  const Json report = json({"mesh", file, "--iso", "1.5", "-o", "plane.ply"});
  const Ply ply = readPly(folder / "plane.ply", report);
  ASSERT_EQ(ply.vertices.size(), 16);
  for (const auto& [position, normal] : ply.vertices) {
    EXPECT_LT(glm::distance(normal, {-0.866, 0.5, 0}), 1e-4);
  }
}

TEST_F(Commands, SeveralSurfacesGoIntoOneFile) {
  const Json report = json({"mesh", "--field", "tangle", "--resolution", "32", "--iso", "-1",
                            "--iso", "0.2", "-o", "two.ply"});
  ASSERT_EQ(report["surfaces"].size(), 2);
  EXPECT_EQ(report["surfaces"][0]["iso"], -1);
  const Json second = json({"mesh", "--field", "tangle", "--resolution", "32"});
  EXPECT_EQ(report["surfaces"][1], second["surfaces"][0]);
  EXPECT_EQ(report["triangles"],
            report["surfaces"][0]["triangles"].get<int>() + second["triangles"].get<int>());
  EXPECT_GT(readPly(folder / "two.ply", report).enclosedVolume, 0);
}

TEST_F(Commands, AnEmptySurfaceIsAResultWithAWarning) {
  const auto expectEmpty = [&](const Volume& volume, const std::string& warning) {
    const Outcome outcome = run({"mesh", write(volume), "--iso", "50", "--json", "-o", "none.ply"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(warning));
    const Json report = Json::parse(outcome.out);
    EXPECT_EQ(report["triangles"], 0);
    EXPECT_EQ(report["bounds"], nullptr);
    EXPECT_THAT(readPly(folder / "none.ply", report).vertices, IsEmpty());
  };
  expectEmpty(noise({6, 6, 6}, 1, 2, 9), "runs from 2 to 9");
  expectEmpty(noise({6, 6, 6}, 1, 7, 7), "every sample is 7");
  EXPECT_THAT(run({"mesh", "--crop=0:3,0:3,0:3"}).err, HasSubstr("within --crop"));
  expectEmpty(noise({8, 8, 1}, 1, 0, 99), "8x8x1; without a level, it is a relief");
  expectEmpty(noise({1, 1, 1}, 1, 0, 99), "1x1x1");
  EXPECT_THAT(run({"mesh", "--crop=0:8,0:8,3:4"}).err, HasSubstr("8x8x1"));
  expectEmpty(volumeOf({3, 3, 3}, [](glm::ivec3 /*at*/) { return NAN; }), "no sample has a finite");
}

TEST_F(Commands, AGermanLocaleChangesNothing) {
  const Arguments mesh{"mesh", "--field=gyroid", "--resolution=12", "--iso=0.25"};
  const std::string german = run(mesh, "LC_ALL=de_DE.UTF-8").out;
  EXPECT_THAT(german, HasSubstr("0.25"));
  EXPECT_EQ(german, run(mesh, "LC_ALL=C").out);
}

TEST_F(Commands, FailuresAreOneMessageAndStatus1) {
  folder.write("short_4x4x4_uint8.raw", std::string(63, 'x'));
  expectRefusal({"info", "absent.nii"}, 1, "absent.nii");
  expectRefusal({"mesh", "short_4x4x4_uint8.raw", "--json"}, 1, "63");
  expectRefusal({"mesh", "--crop", "0:999,0:2,0:2"}, 1, "128x128x128");
  expectRefusal({"mesh", "--backend", "cuda"}, 1, "CUDA is not available");
  expectRefusal({"mesh", "--field", "gyroid", "--resolution", "100000"}, 1, "not enough memory");
  expectRefusal({"mesh", "--iso", "1e9", "-o", "absent/out.ply"}, 1, "absent/out.ply");
  expectRefusal({"--field", "tangle"}, 1, "cannot open a display");
}

TEST_F(Commands, WrongUsageIsOneMessageAndStatus2) {
  expectRefusal({"mesh", "--colour"}, 2, "--colour");
  expectRefusal({"mesh", "--iso", "high"}, 2, "--iso high");
  expectRefusal({"mesh", "--step", "2", "--step", "3"}, 2, "--step");
  expectRefusal({"mesh", "-o", "out.xyz"}, 2, ".ply");
  expectRefusal({"mesh", ""}, 2, "empty");
  expectRefusal({"render"}, 2, "-o");
  expectRefusal({"rendr", "-o", "a.png"}, 2, "the commands are info, mesh, sweep, render");
  expectRefusal({"--iso", "3", "info"}, 2, "come first");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Commands, RenderNeedsNoDisplayAndIsUpright) {
  // A large ball above a small one.
  const auto file = write(volumeOf({30, 30, 50}, [](glm::ivec3 at) {
    return std::max(12 - glm::distance(glm::dvec3{at}, {15, 15, 35}),
                    4 - glm::distance(glm::dvec3{at}, {15, 15, 8}));
  }));
  const Arguments render{"render", file, "--iso=0", "--size=101x67", "--view=front", "-o", "a.png"};
  const Outcome outcome = run(render);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, IsEmpty());
  const Image picture = readPng(folder / "a.png");
  ASSERT_EQ(picture.size, glm::ivec2(101, 67));
  const Patch upper = patchOf(cropped(picture, {0, 0}, {101, 45}), isOutside);
  const Patch lower = patchOf(cropped(picture, {0, 45}, {101, 22}), isOutside);
  EXPECT_NEAR(static_cast<double>(upper.count) / lower.count, 9, 2);
  EXPECT_NEAR(upper.centre().x, 50, 1);
  EXPECT_NEAR(lower.centre().x, 50, 1);
  EXPECT_EQ(picture.at(0, 0).a, 255);

  Arguments transparent = render;
  transparent.insert(transparent.end(), {"--transparent", "--inside=below"});
  ASSERT_EQ(run(transparent).status, 0);
  const Image cutOut = readPng(folder / "a.png");
  EXPECT_EQ(cutOut.at(0, 0).a, 0);
  EXPECT_TRUE(isInside(cutOut.at(50, upper.centre().y)));
}

TEST_F(Commands, DoctorSaysWhatWorksAndWhyNot) {
  const Json doctor =
      Json::parse(Process{{kHidingTheGpu, "DISPLAY=", program(), "doctor", "--json"}, folder.path()}
                      .wait()
                      .out);
  EXPECT_EQ(doctor["backend"], "cpu");
  EXPECT_EQ(doctor["cuda"]["works"], false);
  EXPECT_THAT(doctor["window"]["reason"], HasSubstr("display"));
  EXPECT_EQ(doctor["offscreen"]["route"], "CPU");
  EXPECT_EQ(doctor["offscreen"]["reason"], doctor["cuda"]["reason"]);
}

TEST_F(Commands, BenchTimesTheMeshThatMeshMakes) {
  const auto file = write(ball({40, 40, 40}, {20, 20, 20}, 15));
  const Json rows = json({"bench", file, "--iso=0", "--no-frame"})["rows"];
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows[0]["triangles"], json({"mesh", file, "--iso=0"})["triangles"]);
  for (const char* time : {"cold_ms", "drag_ms", "floor_ms"}) EXPECT_GT(rows[0][time], 0) << time;
  EXPECT_FALSE(rows[0].contains("frame_ms"));
}

}  // namespace
}  // namespace isoscope::test
