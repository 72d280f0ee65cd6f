#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

// NIfTI-1, NIfTI-2 and Analyze 7.5: single files, and pairs by either of their names.
namespace isoscope::io {

bool isNifti(std::string_view head, const ReadJob& job);
Volume readNifti(const ReadJob& job);

}  // namespace isoscope::io
