#include "geometry/sink.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace isoscope {
namespace {

std::string limitMetBy(MeshCounts counts, const std::optional<Shortage>& shortage) {
  if (counts.vertices > kMaxVertices) {
    return fmt::format("the {} vertices that 32-bit indices reach", formatCount(kMaxVertices));
  }
  return shortage ? limitOf(*shortage) : "the graphics memory that is free";
}

}  // namespace

std::string limitOf(const Shortage& shortage) {
  if (shortage.available >= shortage.needed) {
    return fmt::format("the {} that isoscope can get", shortage.memory);
  }
  return fmt::format("the {} of {} that is free", formatBytes(shortage.available), shortage.memory);
}

MeshTooLarge::MeshTooLarge(MeshCounts counts, std::optional<Shortage> shortage)
    : LimitError(fmt::format("a mesh of {} vertices and {} triangles ({}) is beyond {}",
                             formatCount(counts.vertices), formatCount(counts.triangles),
                             formatBytes(counts.byteCount()), limitMetBy(counts, shortage))),
      counts_(counts),
      shortage_(shortage) {}

void MeshSink::fill(MeshCounts counts, const Writer& write, std::uint32_t patches) {
  if (counts.vertices > kMaxVertices) throw MeshTooLarge{counts};
  bool provided = false;
  try {
    provide(counts, patches, [&](const MeshSpan& mesh) {
      provided = true;
      if (counts.triangles > 0) write(mesh);
    });
  } catch (const MeshTooLarge&) {
    throw;
  } catch (const LimitError&) {
    if (provided) throw;
    throw MeshTooLarge{counts};
  }
}

}  // namespace isoscope
