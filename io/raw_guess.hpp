#pragma once

#include <string_view>
#include <vector>

#include "io/raw_file.hpp"

namespace isoscope::io {

struct RawGuess {
  RawLayout layout;
  /// Whether the content bears it out: each row, or each slice, is plainly like the next.
  bool isConvincing = false;
};

/// A few layouts that account for every byte of the file and agree with what is `known`, likeliest
/// first. They allow for a header of up to 16 KiB, and prefer sizes that are numbers in `name`.
/// It reads some MiB, whatever the file's size.
std::vector<RawGuess> guessRawLayouts(const RawFile& file, const ReadOptions& known,
                                      std::string_view name, const Progress& progress);

}  // namespace isoscope::io
