#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

namespace isoscope::test {

/// Skips the running test, or fails it if ISOSCOPE_REQUIRE_GPU is set. The caller then returns.
inline void skipForLackOfGpu(std::string_view reason) {
  if (std::getenv("ISOSCOPE_REQUIRE_GPU") != nullptr) FAIL() << reason;
  GTEST_SKIP() << reason;
}

}  // namespace isoscope::test
