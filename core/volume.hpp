#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/grid.hpp"
#include "core/host_array.hpp"
#include "core/sample_type.hpp"

namespace isoscope {

/// Stored samples to real units. The slope is finite and not zero; it may be negative.
struct ValueScale {
  double slope = 1;
  double intercept = 0;

  double toReal(double stored) const { return stored * slope + intercept; }
  double toStored(double real) const { return (real - intercept) / slope; }
};

/// One of several unrelated volumes in a source, such as the scans on a hospital disc.
struct Series {
  /// Printable, and never with a patient's name or ID. May be empty.
  std::string description;
  glm::ivec3 dims{0};
};

/// Everything about a volume but its samples.
struct VolumeInfo {
  Grid grid;
  SampleType type = SampleType::UInt8;
  ValueScale scale;
  /// "nifti", "nrrd", "raw", "field" ...
  std::string format;
  /// How many time points and channels the source has. The volume is one of them.
  int frames = 1;
  int channels = 1;
  /// Empty for a format that holds one volume. Otherwise this is allSeries[series].
  std::vector<Series> allSeries;
  int series = 0;
  /// If set, it stands for the source in titles and in the names of files that are written, because
  /// the source's own name may be a patient's.
  std::string title;

  std::size_t sampleCount() const { return static_cast<std::size_t>(countOf(grid.dims)); }
  std::size_t byteCount() const { return sampleCount() * bytesPerSample(type); }
};

/// A volume in host memory: samples in their stored type and native byte order, x fastest, with no
/// gaps. NaN marks a missing sample.
struct Volume {
  VolumeInfo info;
  HostArray<std::byte> bytes;

  /// Room for the samples of `info`, uninitialised.
  static Volume allocate(const VolumeInfo& info) {
    return {info, {info.byteCount(), "a volume of " + formatDims(info.grid.dims) + " samples"}};
  }

  template <class T>
  std::span<T> samples() {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <class T>
  std::span<const T> samples() const {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
};

}  // namespace isoscope
