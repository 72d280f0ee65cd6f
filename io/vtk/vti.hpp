#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isVti(std::string_view head, const ReadJob& job);

Volume readVti(const ReadJob& job);

}  // namespace isoscope::io
