#pragma once

#include <fmt/core.h>

#include "tests/io/fixture.hpp"

namespace isoscope::test {

inline std::string asText(const Values& values) {
  std::string text;
  for (const double value : values) text += fmt::format("{} ", value);
  return text + "\n";
}

// 3x2x2 points.
inline std::string legacy(std::string_view encoding, const std::string& rest) {
  return fmt::format(
      "# vtk DataFile Version 3.0\nCaf\xE9\n{}\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 2\n"
      "SPACING 0.5 2 3\nORIGIN 10 20 30\n{}",
      encoding, rest);
}

inline std::string vti(std::string_view image, std::string_view pieces, std::string_view root = "",
                       std::string_view appended = "") {
  return fmt::format(
      "<?xml version=\"1.0\"?>\n<!-- a > b -->\n<VTKFile type=\"ImageData\" {}>\n"
      "<ImageData {}>\n{}</ImageData>\n{}</VTKFile>\n",
      root, image, pieces, appended);
}

inline std::string textArray(std::string_view attributes, const Values& values) {
  return fmt::format("<DataArray type='Int16' format='ascii' {}>\n{}</DataArray>\n", attributes,
                     asText(values));
}

inline std::string piece(std::string_view extent, std::string_view points,
                         std::string_view cells = "") {
  return fmt::format(
      "<Piece Extent='{}'><PointData Scalars='s'>{}</PointData><CellData>{}</CellData></Piece>\n",
      extent, points, cells);
}

}  // namespace isoscope::test
