#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"
#include "io/zarr/chunk_rows.hpp"

namespace isoscope::io::zarr {

/// The most bytes that a sample of the array takes in a volume.
std::size_t largestSampleSize(const ArrayMetadata& array);

/// Reads the selection, which has the dims of `info`, and fills in the type. Booleans become uint8,
/// float16 float32, and 64-bit integers the narrowest type that holds their range.
Volume readSamples(VolumeInfo info, const ArrayMetadata& array, const Selection& selection,
                   const ReadJob& job);

}  // namespace isoscope::io::zarr
