#pragma once

#include <map>
#include <vector>

#include "io/raw_encoding.hpp"

namespace isoscope::io {

/// Finds the lengths of rows and slices in a raw file. In a scan, a sample is like the one a row
/// further on, and unlike the one half a row further on; the same holds for slices. Such distances
/// are lags, and count samples.
class LagProbe {
 public:
  /// It measures from the busier of the excerpts' places.
  LagProbe(const RawFile& file, const std::vector<RawExcerpt>& excerpts, RawEncoding encoding,
           const Progress& progress);

  /// For each lag, the logarithm of its differences over those at half of it: negative if it is the
  /// length of a row or slice. Halves are rounded to a multiple of `unit`.
  std::vector<double> costs(const std::vector<std::int64_t>& lags, std::int64_t unit) const;

 private:
  struct Anchor {
    std::uint64_t place = 0;
    std::vector<float> values;
    float median = 0;
    double spread = 0;

    double spreadOf(std::span<const float> some) const;
    /// From 0 for the same values to 1 for empty background, so that noise is more like other noise
    /// than like nothing. `others` may run on.
    double differenceFrom(std::span<const float> others) const;
  };

  std::vector<float> read(std::uint64_t place, std::size_t count) const;
  void addDifferences(const Anchor& anchor, std::map<std::int64_t, double>& sums) const;

  const RawFile& file_;
  RawEncoding encoding_;
  const Progress& progress_;
  std::vector<Anchor> anchors_;
};

}  // namespace isoscope::io
