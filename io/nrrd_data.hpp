#pragma once

#include "io/array_bytes.hpp"
#include "io/array_layout.hpp"
#include "io/nrrd_header.hpp"

namespace isoscope::io {

enum class NrrdEncoding { Raw, Gzip, Bzip2, Ascii, Hex };

NrrdEncoding nrrdEncoding(const NrrdHeader& header);

/// Where the header's samples are and how to decode them. The result refers to `header` and `job`.
ArraySource nrrdSource(const NrrdHeader& header, const ArrayLayout& layout, const ReadJob& job);

}  // namespace isoscope::io
