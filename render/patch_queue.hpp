#pragma once

#include "render/storage.hpp"

namespace isoscope {

/// How many triangles went each way. The others were culled.
struct DrawnTriangles {
  std::uint64_t byCompute = 0;
  std::uint64_t byHardware = 0;
};

/// The patches that one round draws of one surface. The device fills it, and the host never waits
/// to learn how far.
class PatchQueue {
 public:
  /// Empties it, with room for `patches`. Throws LimitError.
  void reset(std::uint32_t patches);
  void bind() const { storage_.bindTo(0); }

  /// Runs the program in use over the patches of small triangles.
  void dispatchSmall() const;
  /// Draws the others from the bound vertex array.
  void drawLarge() const;

  /// Waits for the device, and adds what the queue holds.
  void addTo(DrawnTriangles& total) const;

 private:
  Storage storage_;
  std::uint32_t patches_ = 0;
};

}  // namespace isoscope
