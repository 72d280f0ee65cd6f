#pragma once

#include "core/volume_stream.hpp"
#include "io/vtk/image_data.hpp"

// The points and cells that a file marks as outside its data. Their stored values mean nothing.
namespace isoscope::io::vtk {

/// Whether it is a `vtkGhostType` or a `vtkValidPointMask`.
bool holdsFlags(const DataArray& array);

/// A bit for each point or each cell. It takes no memory until one is hidden.
class HiddenSamples {
 public:
  explicit HiddenSamples(glm::ivec3 dims) : dims_(dims) {}

  /// Adds those that an array of flags hides. `values` are that array's.
  void addFlagged(const DataArray& flags, const VolumeStream& values);
  /// For cells: adds those with a hidden corner, as VTK does.
  void addTouching(const HiddenSamples& points);
  /// For points: adds those that only hidden cells use.
  void addEnclosed(const HiddenSamples& cells);

  std::uint64_t count() const { return count_; }
  /// The same samples as floats that hold them exactly, with NaN for the hidden ones. The result
  /// refers to this object.
  VolumeStream blank(const VolumeStream& stream) const;

 private:
  bool has(std::uint64_t index) const {
    return count_ > 0 && (bits_[index / 8] >> index % 8 & 1) != 0;
  }
  void add(std::uint64_t index);
  /// Of the 2x2x2 from `first` on, which are moved into the grid where they leave it.
  int countInCube(glm::ivec3 first) const;
  VolumeStream::Cursor blank(VolumeStream::Cursor cursor, SampleType stored) const;

  glm::ivec3 dims_;
  HostArray<std::uint8_t> bits_;
  std::uint64_t count_ = 0;
};

}  // namespace isoscope::io::vtk
