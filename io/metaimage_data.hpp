#pragma once

#include "io/array_bytes.hpp"
#include "io/array_layout.hpp"
#include "io/metaimage_header.hpp"

namespace isoscope::io {

/// Where the samples are and how they are encoded. It refers to `header` and `job`.
ArraySource metaImageSource(const MetaHeader& header, const ArrayLayout& layout,
                            const ReadJob& job);

}  // namespace isoscope::io
