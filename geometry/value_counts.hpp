#pragma once

#include <cstdint>
#include <vector>

#include "geometry/histogram_bins.hpp"
#include "geometry/survey_bricks.hpp"

namespace isoscope {

/// How often each value occurs among integers of 8 or 16 bits. It takes one pass that needs no
/// range, and then gives the totals and any histogram without reading the samples again.
///
/// Each backend has a function that adds a volume's samples to such counts in its memory:
///
///   addValueCounts(executor, const SampleArray& array, std::uint64_t* counts)
struct ValueCounts {
  /// 0 for a type that has too many values to count.
  static std::size_t sizeFor(SampleType type);

  SampleType type;
  /// Indexed by a sample's bits, taken as unsigned.
  std::vector<std::uint64_t> counts;

  SampleTotals totals() const;
  std::vector<std::uint64_t> inBins(const HistogramBins& bins) const;
};

}  // namespace isoscope
