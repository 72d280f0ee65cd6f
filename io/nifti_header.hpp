#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "io/read_options.hpp"

namespace isoscope::io {

/// The fields that matter of an Analyze 7.5, NIfTI-1 or NIfTI-2 header, unchecked, under the names
/// of nifti1.h.
struct NiftiHeader {
  static constexpr std::size_t kLargestSize = 540;

  std::size_t size = 0;
  ByteOrder byteOrder = ByteOrder::Little;
  bool analyze = false;
  /// Whether the samples follow the header, rather than lie in an .img file.
  bool singleFile = false;

  std::array<std::int64_t, 8> dim{};
  std::array<double, 8> pixdim{};
  int datatype = 0;
  int intentCode = 0;
  double voxOffset = 0;
  double sclSlope = 0;
  double sclInter = 0;
  std::string units;

  int qformCode = 0;
  int sformCode = 0;
  glm::dvec3 quatern{0};
  glm::dvec3 qoffset{0};
  glm::dmat4 sform{1};
  /// Analyze only: SPM's voxel at the origin, counting from 1, or zeros.
  glm::dvec3 originator{0};
};

/// Nothing unless `bytes` start with a whole header.
std::optional<NiftiHeader> parseNiftiHeader(std::string_view bytes);

}  // namespace isoscope::io
