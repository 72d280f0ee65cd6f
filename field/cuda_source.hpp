#pragma once

#include <string>

#include "field/tape.hpp"

// Tapes as CUDA C++. It is made of operations and numbers alone: no name or text of the user's
// reaches it. Compile it with functions on the device by default.
namespace isoscope {

/// A thread of "fill" takes this many rows along k.
inline constexpr int kRowsPerThread = 8;

/// The kernel fill(kernel::Inputs, kernel::Rows). Its grid's x is i, and its y and z count rows and
/// runs of rows; they may be fewer than those. Unless the tape reads a volume, the grid's axes have
/// to be the world's.
std::string fillSource(const Tape& value);

/// The kernel shade(kernel::Inputs, kernel::Extraction, kernel::Vertex*, long long count), with a
/// thread for each vertex.
std::string shadeSource(const Tape& slope);

}  // namespace isoscope
