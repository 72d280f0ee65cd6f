#pragma once

#include "core/grid.hpp"
#include "io/array_layout.hpp"
#include "io/nrrd_header.hpp"

namespace isoscope::io {

/// Works out which axes are space, frames, channels or colour, and adds them to `layout`. Returns
/// where the samples lie.
Grid readNrrdAxes(const NrrdHeader& header, const ReadJob& job, ArrayLayout& layout);

}  // namespace isoscope::io
