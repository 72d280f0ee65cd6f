#pragma once

#include "core/volume.hpp"
#include "io/read_job.hpp"

// NRRD, with its data attached or in other files: teem.sourceforge.net/nrrd/format.html
namespace isoscope::io {

bool isNrrd(std::string_view head, const ReadJob& job);
Volume readNrrd(const ReadJob& job);

}  // namespace isoscope::io
