// NVRTC needs no card, so these run wherever the toolkit is.
#include "gpu/cuda_compiler.hpp"

#include <gmock/gmock.h>

#include "field/calculus.hpp"
#include "field/cuda_source.hpp"
#include "field/formula.hpp"
#include "geometry/field_program.hpp"

namespace isoscope::test {
namespace {

TEST(CudaCompiler, MakesMachineCodeOfEveryOperation) {
  const std::string every =
      "-|x| + sqrt(y) floor(z) - sin(t x)/cos(a y) + asin(x) acos(y) tanh(z) + exp(x) ln(y) + "
      "min(x, y) + "
      "max(y, z) + (x < y) + (x <= z) + (y == z) + atan2(x, y) + x^y + noise(x) + (x ? y : z)";
  const FieldTapes surface = surfaceTapes(Formula { every } -> tape);
  const FieldTapes sheet = sheetTapes(Formula{"v + x"} -> tape);
  for (const std::string& source : {fillSource(surface.value), shadeSource(surface.slope),
                                    fillSource(sheet.value), fillSource(Formula{"v"} -> tape)}) {
    EXPECT_THAT(compileCubin(source, 75), testing::StartsWith("\177ELF"));
  }
}

TEST(CudaCompiler, SaysWhyItCannot) {
  const std::string source = fillSource(Formula{"x"} -> tape);
  EXPECT_THAT([&] { compileCubin(source, 999); },
              testing::ThrowsMessage<NoCompiler>(testing::HasSubstr("sm_999")));
  setenv("ISOSCOPE_NVRTC", "no-such-library.so", 1);
  EXPECT_THAT([&] { compileCubin(source, 75); },
              testing::ThrowsMessage<NoCompiler>(testing::HasSubstr("no-such-library.so")));
  unsetenv("ISOSCOPE_NVRTC");
}

}  // namespace
}  // namespace isoscope::test
