#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isMrc(std::string_view head, const ReadJob& job);

Volume readMrc(const ReadJob& job);

}  // namespace isoscope::io
