#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isLegacyVtk(std::string_view head, const ReadJob& job);

Volume readLegacyVtk(const ReadJob& job);

}  // namespace isoscope::io
