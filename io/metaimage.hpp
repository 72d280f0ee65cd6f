#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isMetaImage(std::string_view head, const ReadJob& job);

Volume readMetaImage(const ReadJob& job);

}  // namespace isoscope::io
