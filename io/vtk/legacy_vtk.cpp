#include "io/vtk/legacy_vtk.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isLegacyVtk(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readLegacyVtk(const ReadJob& /*job*/) {
  throw InputError("is in a format that is not read");
}

}  // namespace isoscope::io
