#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

/// Whether the file is one of a store's metadata, which stands for its folder.
bool isZarr(std::string_view head, const ReadJob& job);
bool isZarrFolder(const ReadJob& job);

/// Reads the job's series, or else the largest, at the finest level that is there and fits.
Volume readZarr(const ReadJob& job);

}  // namespace isoscope::io
