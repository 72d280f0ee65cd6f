#pragma once

#include <fmt/core.h>

#include <string>

#include "core/volume.hpp"

namespace isoscope::test {

/// A float32 volume as the bytes of a NRRD file. `fields` are further lines of its header.
inline std::string nrrdOf(const Volume& volume, std::string_view fields = "") {
  const glm::ivec3 dims = volume.info.grid.dims;
  return fmt::format(
      "NRRD0004\ntype: float\ndimension: 3\nsizes: {} {} {}\nendian: little\nencoding: raw\n{}\n{}",
      dims.x, dims.y, dims.z, fields,
      std::string_view{reinterpret_cast<const char*>(volume.bytes.data()), volume.bytes.size()});
}

}  // namespace isoscope::test
