#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/volume.hpp"

namespace isoscope {

/// A volume that is yet to be read. Its receiver says where each part goes, and can work on one
/// part while the next is read.
struct VolumeStream {
  /// Fills `out` with the samples from index `first` on, as a Volume holds them. A cursor only
  /// moves forward, and serves one thread. It throws what reading throws.
  using Cursor = std::function<void(std::uint64_t first, std::span<std::byte> out)>;

  VolumeInfo info;
  /// For the job's thread, as it reports the progress.
  Cursor cursor;
  /// Unset unless skipping is free, so that threads can share the reading.
  std::function<Cursor()> anotherCursor;
};

/// Reads all of a stream, which lasts for the call.
using VolumeReceiver = std::function<void(const VolumeStream&)>;

}  // namespace isoscope
