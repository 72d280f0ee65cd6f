#include "io/dicom/dicom.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isDicom(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }
bool isDicomFolder(const ReadJob& /*job*/) { return false; }
Volume readDicom(const ReadJob& /*job*/) { throw InputError("is in a format that is not read"); }

}  // namespace isoscope::io
