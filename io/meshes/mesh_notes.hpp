#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"

// STL, PLY and OBJ have no field for a frame or a unit, so these go in comments.
namespace isoscope::io {

/// "written by isoscope", then "SPACE=LPS" and "units mm" where they apply. All in ASCII, and
/// together shorter than the header of an STL file.
std::vector<std::string> notesFor(const Grid& grid);

/// What a file's comments say.
struct MeshNotes {
  std::string units = Grid{}.units;
  std::string frame = Grid{}.frame;
  bool isOurs = false;

  /// The first comment to name a frame or a unit settles it.
  void read(std::string_view comment);
};

}  // namespace isoscope::io
