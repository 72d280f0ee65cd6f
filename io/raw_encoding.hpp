#pragma once

#include <string>
#include <vector>

#include "io/raw_file.hpp"

// What the bytes of a raw file tell about its sample type and byte order.
namespace isoscope::io {

/// A short run of a file's bytes. Samples of any type start at its start.
struct RawExcerpt {
  std::uint64_t place = 0;
  std::string bytes;
};

/// Up to 1 MiB from all over the file, without the runs that are constant. The samples end with the
/// file unless `offset` says where they start.
std::vector<RawExcerpt> takeExcerpts(const RawFile& file, std::optional<std::uint64_t> offset,
                                     const Progress& progress);

struct RawEncoding {
  SampleType type = SampleType::UInt8;
  ByteOrder byteOrder = ByteOrder::Little;
  /// The bits that it takes to tell a byte from its like in the sample before.
  double cost = 0;
};

/// The likeliest encoding for each size of sample that `known` allows, cheapest first.
std::vector<RawEncoding> guessEncodings(const std::vector<RawExcerpt>& excerpts,
                                        const ReadOptions& known);

}  // namespace isoscope::io
