#pragma once

#include <cstdint>
#include <optional>

#include "core/volume.hpp"

// Labels are whole numbers in real units; kernels compare stored samples.
namespace isoscope::filters {

/// The stored value that means exactly `label`, if the volume's sample type has one.
std::optional<double> storedValueOf(std::int64_t label, const VolumeInfo& info);

/// The inverse of storedValueOf. Nothing if `stored` means no whole number.
std::optional<std::int64_t> labelOf(double stored, const VolumeInfo& info);

}  // namespace isoscope::filters
