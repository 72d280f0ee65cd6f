#pragma once

#include <span>

#include "core/grid.hpp"
#include "render/camera.hpp"
#include "render/look.hpp"
#include "render/mesh_buffers.hpp"

namespace isoscope {

struct DrawnSurface {
  /// In the index space of the stage's grid. Null draws nothing.
  const MeshBuffers* mesh = nullptr;
  SurfaceColours colours;

  std::uint64_t triangleCount() const { return mesh == nullptr ? 0 : mesh->counts().triangles; }
};

/// Everything that a picture depends on.
struct Stage {
  std::span<const DrawnSurface> surfaces;
  Grid grid;
  Camera camera;
  Look look;
  /// Whether what cannot be seen may be skipped. It changes nothing but the time.
  bool culls = true;

  std::uint64_t triangleCount() const {
    std::uint64_t total = 0;
    for (const DrawnSurface& surface : surfaces) total += surface.triangleCount();
    return total;
  }
};

}  // namespace isoscope
