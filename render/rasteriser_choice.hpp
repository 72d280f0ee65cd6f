#pragma once

#include <optional>
#include <vector>

#include "render/look.hpp"

namespace isoscope {

/// Remembers which rasteriser was faster, and says when a picture is too unlike those timed so far.
class RasteriserChoice {
 public:
  /// What the time of drawing depends on. All are positive.
  struct Load {
    double triangles;
    double pixels;
    /// The width of a cell at the pivot, in pixels.
    double cellPixels;
  };

  /// Hardware or Compute; nothing if both have to be timed.
  std::optional<Rasteriser> winnerFor(Load load) const;
  /// Returns the winner.
  Rasteriser record(Load load, double hardwareMilliseconds, double computeMilliseconds);

 private:
  struct Contest {
    Load load;
    Rasteriser winner;
    /// By what factor a load may differ for the result to stand.
    double reach;
  };

  std::vector<Contest> contests_;
};

}  // namespace isoscope
