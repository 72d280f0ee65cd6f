#pragma once

#include "io/dicom/data_set.hpp"
#include "io/dicom/pixel_format.hpp"

// How the pixel data is laid out (PS3.5 chapter 8 and annex A.4).
namespace isoscope::io::dicom {

/// Whether the samples index a palette. Their format is then that of grey.
bool hasPalette(const Attributes& common);

/// Throws InputError if the attributes contradict one another.
PixelFormat describePixels(const DataSet& set, const PixelData& pixels);

/// The cause and the remedy if the image is sound but of a kind that is not read, else nothing.
std::string whyNotRead(const DataSet& set, const PixelData& pixels, const PixelFormat& format);

/// The bytes of each frame. Throws InputError unless the data holds `count` frames.
std::vector<std::vector<ByteRange>> locateFrames(const PixelData& pixels, const PixelFormat& format,
                                                 std::size_t count);

}  // namespace isoscope::io::dicom
