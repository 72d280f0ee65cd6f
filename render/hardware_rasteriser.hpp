#pragma once

#include <array>
#include <optional>

#include "render/program.hpp"
#include "render/stage.hpp"

namespace isoscope {

struct Frame;

/// Fills a frame's G-buffer by sending every triangle through the graphics pipeline.
class HardwareRasteriser {
 public:
  /// Returns the texture that holds the depths.
  const Texture& draw(const Stage& stage, const Frame& frame);

 private:
  const Program& programFor(Shading shading);

  /// By Shading; compiled on first use.
  std::array<std::optional<Program>, 3> programs_;
};

}  // namespace isoscope
