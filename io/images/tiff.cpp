#include "io/images/tiff.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isTiff(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readTiff(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
