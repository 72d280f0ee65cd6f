#pragma once

#include "io/dicom/image_file.hpp"

namespace isoscope::io::dicom {

/// Replaces the one frame of a Siemens mosaic by the slices that it holds as tiles. If the header
/// does not say where they are, sets the file's fault instead.
void splitMosaic(const Attributes& common, ImageFile& file);

}  // namespace isoscope::io::dicom
