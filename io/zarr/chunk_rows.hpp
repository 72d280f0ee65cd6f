#pragma once

#include <functional>

#include "io/zarr/array_metadata.hpp"

namespace isoscope::io::zarr {

/// The box of an array that is one volume.
struct Selection {
  Indices first;
  Indices count;
  /// In samples of the volume.
  Indices strides;
};

/// Values in native byte order, and where in the volume they belong.
struct Row {
  const char* values = nullptr;
  /// In bytes. 0 repeats one value.
  std::size_t step = 0;
  std::int64_t count = 0;
  /// In samples of the volume.
  std::int64_t place = 0;
  std::int64_t stride = 1;
};

/// Decodes chunks on several threads, which call `use` until each selected sample was in one row.
/// Missing chunks give the fill value. Reports progress, and returns how many chunks were there.
std::int64_t forEachRow(const ArrayMetadata& array, const Selection& selection, Progress& progress,
                        const std::function<void(const Row&)>& use);

}  // namespace isoscope::io::zarr
