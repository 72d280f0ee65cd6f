#pragma once

#include <cstdint>

namespace isoscope {

/// What a device offers the compute rasteriser. Any of it may be understated.
struct ComputeLimits {
  /// Of the current context.
  static ComputeLimits ofDevice();

  /// Whether the device can decide for itself how many patches to draw. There is no compute
  /// rasteriser without.
  bool indirectDraws = false;
  /// Whether it can win. Where OpenGL runs on the CPU it takes three times as long, and timing it
  /// would hold the window up for seconds.
  bool mayBeFaster = false;
  /// 64-bit atomics, which save a pass.
  bool wideAtomics = false;
  int subpixelBits = 0;
  /// How many storage blocks a compute shader can have, and the size of each.
  int blocks = 0;
  std::uint64_t blockBytes = 0;
};

}  // namespace isoscope
