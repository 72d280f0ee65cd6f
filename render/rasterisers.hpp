#pragma once

#include "render/compute_rasteriser.hpp"
#include "render/hardware_rasteriser.hpp"
#include "render/rasteriser_choice.hpp"

namespace isoscope {

/// Fills a frame's G-buffer one way or the other.
class Rasterisers {
 public:
  explicit Rasterisers(const ComputeLimits& limits)
      : compute_(limits), computeIsInRace_(limits.mayBeFaster) {}

  /// Returns the texture that holds the depths. Auto does without Compute once that has failed, for
  /// lack of memory or because the driver rejects a shader.
  const Texture& draw(const Stage& stage, const Frame& frame, Rasteriser wish, GlStages& stages);

  Rasteriser lastUsed() const { return lastUsed_; }
  DrawnTriangles drawnTriangles() const;
  double timingMilliseconds() const { return timingMilliseconds_; }

 private:
  const Texture& drawBy(Rasteriser rasteriser, const Stage& stage, const Frame& frame,
                        GlStages& stages);
  double millisecondsOf(Rasteriser rasteriser, const Stage& stage, const Frame& frame);
  Rasteriser fasterFor(const Stage& stage, const Frame& frame);

  HardwareRasteriser hardware_;
  ComputeRasteriser compute_;
  RasteriserChoice choice_;
  bool computeIsInRace_;
  Rasteriser lastUsed_ = Rasteriser::Hardware;
  std::uint64_t lastTriangles_ = 0;
  double timingMilliseconds_ = 0;
};

}  // namespace isoscope
