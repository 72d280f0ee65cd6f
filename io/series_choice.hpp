#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// Sets `info.series` to the job's series, or else to the largest, with a warning. Lists them in
/// `info` if there are several. `all` is not empty.
void chooseSeries(std::vector<Series> all, VolumeInfo& info, const ReadJob& job);

}  // namespace isoscope::io
