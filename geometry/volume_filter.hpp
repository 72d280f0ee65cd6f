#pragma once

#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "geometry/backend.hpp"

namespace isoscope {

/// In samples. A blur's time grows in step with its sigma.
inline constexpr double kMaxBlurSigma = 16;
/// A volume with more distinct values is no label map.
inline constexpr int kMaxLabels = 4096;

/// How many samples a blur reaches to each side: four sigmas, rounded.
inline int blurRadius(double sigma) { return static_cast<int>(std::lround(4 * sigma)); }

/// A half-open box of samples.
struct SampleBox {
  glm::ivec3 begin{0};
  glm::ivec3 end{0};

  bool operator==(const SampleBox&) const = default;
  /// With `margin` more samples on each side, as far as a volume of `dims` has them.
  SampleBox grown(int margin, glm::ivec3 dims) const {
    return {glm::max(begin - margin, 0), glm::min(end + margin, dims)};
  }
};

struct Label {
  std::int64_t value = 0;  ///< In real units.
  std::uint64_t samples = 0;
  SampleBox box;

  bool operator==(const Label&) const = default;
};

/// Makes volumes from volumes. It keeps its scratch memory between calls.
///
/// A `target` is null, or a volume of this backend other than the source, whose memory is reused if
/// it is large enough. It comes back unsurveyed; after an exception it is null or undefined.
class VolumeFilter : public Timed {
 public:
  /// A Gaussian of `sigma` samples, as float32 in real units on the same grid. The outermost
  /// samples are repeated beyond the walls. NaN and infinite samples stay as they are, and their
  /// neighbours' means leave them out. Scratch is 16 MiB at most, or one slice if that is more.
  /// Throws UsageError if sigma is negative or NaN, and LimitError above kMaxBlurSigma.
  virtual void blur(const ResidentVolume& source, double sigma,
                    std::unique_ptr<ResidentVolume>& target, const Progress& progress) = 0;

  /// The distinct values in rising order, the background among them; NaN is none. Nothing if there
  /// are more than kMaxLabels, or one is not a whole number.
  virtual std::optional<std::vector<Label>> labelsOf(const ResidentVolume& volume,
                                                     const Progress& progress) = 0;

  /// uint8 samples of `box`, which is not empty and lies within the source: 1 where the source is
  /// `label`, else 0. The transform stays the source's, so View::offset has to be box.begin.
  /// A margin of 1 + blurRadius(sigma) around the label gives the surface that the whole would.
  virtual void mask(const ResidentVolume& source, std::int64_t label, const SampleBox& box,
                    std::unique_ptr<ResidentVolume>& target, const Progress& progress) = 0;
};

}  // namespace isoscope
