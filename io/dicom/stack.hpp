#pragma once

#include "io/dicom/series.hpp"
#include "io/read_job.hpp"

namespace isoscope::io::dicom {

/// The slices of one volume, and where they lie.
struct Stack {
  Grid grid;
  int frames = 1;
  /// In rising order along the normal.
  std::vector<FileSlice> slices;
  /// Each slice's place along the grid's z, in samples. Empty if slice k lies at k.
  std::vector<double> places;
};

/// The job's frame of a group. Throws InputError if there is none such, or if it fits no grid.
Stack planStack(const SliceGroup& group, const ReadJob& job);

}  // namespace isoscope::io::dicom
