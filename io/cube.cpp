#include "io/cube.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isCube(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readCube(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
