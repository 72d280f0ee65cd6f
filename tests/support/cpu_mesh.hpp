#pragma once

#include <optional>

#include "cpu/cpu_backend.hpp"
#include "tests/support/volumes.hpp"

namespace isoscope::test {

/// What a fresh CPU extractor makes of a view, or of the whole volume.
inline Mesh meshOnCpu(const Volume& volume, Level level, const std::optional<View>& view = {}) {
  const auto cpu = makeCpuBackend();
  const auto resident = cpu->makeMesh();
  cpu->makeExtractor(ExtractorKind::Bitplane, Welding::Needed)
      ->extract(*cpu->upload(copyOf(volume)), view.value_or(View::whole(volume.info.grid.dims)),
                level, *resident, Progress{});
  Mesh mesh;
  resident->moveTo(mesh);
  return mesh;
}

}  // namespace isoscope::test
