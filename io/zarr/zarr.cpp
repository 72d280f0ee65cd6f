#include "io/zarr/zarr.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isZarr(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }
bool isZarrFolder(const ReadJob& /*job*/) { return false; }
Volume readZarr(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
