#include "io/npy.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isNpy(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readNpy(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
