#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isCube(std::string_view head, const ReadJob& job);

Volume readCube(const ReadJob& job);

}  // namespace isoscope::io
