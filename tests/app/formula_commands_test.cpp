#include "tests/app/commands_test.hpp"

namespace isoscope::test {
namespace {

TEST_F(Commands, AFormulaIsMeshedWithItsParametersOrInItsVolume) {
  const Json sphere = json({"mesh", "--field", "-r\u00b2 + X\u00b2 + y**2 + z^2 \u2212 t",
                            "--param", "R=0.3", "--time", "0.16"});
  EXPECT_NEAR(sphere["area"], 3.1416, 0.005);
  folder.write("half.formula", "v > 0 and x < 9");
  const Json half =
      json({"mesh", write(ball({20, 20, 20}, {9, 9, 9}, 7)), "--field", "half.formula"});
  EXPECT_NEAR(half["bounds"][0][0], 2, 0.01);
  EXPECT_NEAR(half["bounds"][1][0], 9, 0.01);
}

TEST_F(Commands, AFormulasPitfallsGetWarnings) {
  for (const auto& [formula, warning] : {std::pair{"1/x", "jumps through infinity"},
                                         {"sqrt(x) - 0.5", "no value (NaN) at 256 of"},
                                         {"x - a", "--param a=VALUE"}}) {
    const Outcome outcome = run({"mesh", "--field", formula, "--resolution=8", "--iso=0"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(warning));
  }
  expectRefusal({"mesh", "--field", "x +\n(y"}, 2, "line 2, column 1");
  expectRefusal({"mesh", "--field", std::string(100000, '(')}, 2, "16,384 bytes");
}

}  // namespace
}  // namespace isoscope::test
