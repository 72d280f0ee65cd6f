#pragma once

#include <memory>
#include <span>

#include "io/dicom/decoder.hpp"
#include "io/dicom/series.hpp"

namespace isoscope::io::dicom {

/// The type that SliceReader gives for a file.
SampleType sliceTypeOf(const ImageFile& file);

template <class T>
std::span<T> viewAs(std::span<char> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

/// Serves one thread, which asks for the slices of a file in the order that they are stored.
class SliceReader {
 public:
  explicit SliceReader(const Progress& progress) : progress_(progress) {}

  /// One sample a pixel, with colours as their luminance.
  void read(const FileSlice& entry, std::span<char> out);
  /// Whether some codestream had another colour model than its header, and was followed.
  bool overruledHeader() const { return overruledHeader_; }

 private:
  void readFrame(const FileSlice& entry, std::span<char> out);
  /// Returns the colour model of `out`.
  Colour readStored(const FileSlice& entry, std::span<char> out);
  void readRanges(const FileSlice& entry, char* out);

  const Progress& progress_;
  const ImageFile* file_ = nullptr;
  Stream stream_;
  std::unique_ptr<Decoder> decoder_;
  HostArray<char> compressed_;
  HostArray<char> colours_;
  /// The frame of `file_`, if that is a mosaic.
  HostArray<char> mosaic_;
  bool overruledHeader_ = false;
};

}  // namespace isoscope::io::dicom
