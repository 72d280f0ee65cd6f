#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

namespace isoscope::io {

bool isSlices(std::string_view head, const ReadJob& job);
bool isSlicesFolder(const ReadJob& job);
Volume readSlices(const ReadJob& job);

}  // namespace isoscope::io
