#pragma once

#include <optional>
#include <string_view>

#include "io/dicom/pixel_format.hpp"

namespace isoscope::io::dicom {

/// What a compressed frame of three components says that they are once decoded, if it does. Writers
/// often leave the photometric interpretation as it was before they compressed or converted.
std::optional<Colour> colourOfCodestream(Codec codec, std::string_view bytes);

}  // namespace isoscope::io::dicom
