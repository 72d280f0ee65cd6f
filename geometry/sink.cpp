#include "geometry/sink.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"

namespace isoscope {

void MeshSink::fill(MeshCounts counts, const Writer& write, std::uint32_t patches) {
  constexpr std::uint64_t kMaxVertices = std::numeric_limits<std::uint32_t>::max();
  if (counts.vertices > kMaxVertices) {
    throw LimitError(fmt::format(
        "the surface has {} vertices, and 32-bit indices reach {}; try a coarser --step",
        formatCount(counts.vertices), formatCount(kMaxVertices)));
  }
  provide(counts, patches, [&](const MeshSpan& mesh) {
    if (counts.triangles > 0) write(mesh);
  });
}

}  // namespace isoscope
