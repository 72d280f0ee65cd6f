#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isDicom(std::string_view head, const ReadJob& job);
bool isDicomFolder(const ReadJob& job);
Volume readDicom(const ReadJob& job);

}  // namespace isoscope::io
