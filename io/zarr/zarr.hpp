#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isZarr(std::string_view head, const ReadJob& job);
bool isZarrFolder(const ReadJob& job);
Volume readZarr(const ReadJob& job);

}  // namespace isoscope::io
