#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

// Bare samples, described by the options or by a name like skull_256x256x256_uint8.raw.
namespace isoscope::io {

/// Whether the options or the file's name give the dimensions and the type.
bool describesRaw(const ReadJob& job);
Volume readRaw(const ReadJob& job);

}  // namespace isoscope::io
