#pragma once

#include <array>
#include <optional>

#include "render/program.hpp"
#include "render/stage.hpp"

namespace isoscope {

struct Frame;

/// Fills a frame's G-buffer with the hardware rasteriser.
class GeometryPass {
 public:
  /// Leaves framebuffer 0 bound, and the depth, winding and clip state at GL's defaults.
  void draw(const Stage& stage, const Frame& frame);

 private:
  const Program& programFor(Shading shading);

  /// By Shading; compiled on first use.
  std::array<std::optional<Program>, 3> programs_;
};

}  // namespace isoscope
