#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isTiff(std::string_view head, const ReadJob& job);

Volume readTiff(const ReadJob& job);

}  // namespace isoscope::io
