#include "io/images/slices.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isSlices(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }
bool isSlicesFolder(const ReadJob& /*job*/) { return false; }
Volume readSlices(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
