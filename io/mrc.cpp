#include "io/mrc.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isMrc(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readMrc(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
