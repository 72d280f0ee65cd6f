#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What the names of files say about their order.
namespace isoscope::io {

struct SliceName {
  explicit SliceName(std::string fileName);

  std::string name;
  /// In lower case, with '/' for each run of digits.
  std::string pattern;
  std::vector<std::uint64_t> numbers;
  /// Set for Micro-Manager's img_000000012_GFP_003.tif. Its numbers are the frame and the slice.
  std::optional<std::string> channel;

  /// Natural order: s2 comes before s10.
  bool operator<(const SliceName& other) const;
};

/// The files of one volume.
struct SliceSet {
  /// Indices of names: slices fastest, then channels, then frames.
  std::vector<std::size_t> files;
  std::int64_t slices = 1;
  std::int64_t channels = 1;
  std::int64_t frames = 1;
  /// Empty if there is none.
  std::string warning;
  std::string fault;
};

/// Sorts names of one pattern into volumes.
std::vector<SliceSet> arrangeSlices(const std::vector<SliceName>& names);

}  // namespace isoscope::io
