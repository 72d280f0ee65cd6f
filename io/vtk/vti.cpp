#include "io/vtk/vti.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isVti(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readVti(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
