#pragma once

#include "io/vtk/image_data.hpp"

namespace isoscope::io::vtk {

/// The part of an array that lies in one box.
struct ArrayPiece {
  IndexBox box;
  std::function<Stream()> open;
};

/// The elements of `whole`, row by row, from pieces within it that may overlap. A gap between them
/// is an error. Only the pieces that the current slice crosses are open.
Stream joinPieces(std::vector<ArrayPiece> pieces, const IndexBox& whole, std::size_t elementSize,
                  const Progress& progress);

}  // namespace isoscope::io::vtk
