#include "geometry/refine/host_room.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/host_array.hpp"
#include "core/text.hpp"

namespace isoscope::refining {

void checkHostRoom(std::uint64_t triangles, std::uint64_t heldTriangles) {
  constexpr std::uint64_t kBytesPerTriangle = 50;  // 20 for the result, the rest scratch
  constexpr std::uint64_t kWorthAsking = 64 << 20;
  const std::uint64_t needed = (triangles - std::min(triangles, heldTriangles)) * kBytesPerTriangle;
  if (needed < kWorthAsking) return;
  const std::uint64_t available = availableHostMemory();
  if (needed <= available) return;
  throw MemoryError(
      fmt::format("subdividing to {} triangles needs about {} and {} is free: take fewer levels, "
                  "or give a tolerance",
                  formatCount(triangles), formatBytes(needed), formatBytes(available)),
      {"memory", needed, available});
}

}  // namespace isoscope::refining
