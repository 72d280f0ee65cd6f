#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isNpy(std::string_view head, const ReadJob& job);

Volume readNpy(const ReadJob& job);

}  // namespace isoscope::io
