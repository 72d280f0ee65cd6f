#pragma once

#include <cstddef>

namespace isoscope::io {

/// Binary STL: a free header, a 32-bit count, and facets of a normal, three corners and 16 spare
/// bits.
inline constexpr std::size_t kStlHeaderSize = 80;
inline constexpr std::size_t kStlFacetsOffset = 84;
inline constexpr std::size_t kStlFacetSize = 50;

}  // namespace isoscope::io
