#include "io/metaimage.hpp"

#include "core/error.hpp"

namespace isoscope::io {

bool isMetaImage(std::string_view /*head*/, const ReadJob& /*job*/) { return false; }

Volume readMetaImage(const ReadJob& /*job*/) {
  throw InputError("is in a format that is not read");
}

}  // namespace isoscope::io
