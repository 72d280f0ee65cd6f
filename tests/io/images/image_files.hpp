#pragma once

#include <tiffio.h>

#include <functional>

#include "tests/io/fixture.hpp"

namespace isoscope::test {

struct TiffPage {
  int width = 2;
  int height = 1;
  /// Rows in native order, plane after plane if they are apart. Zeros make up what is missing.
  std::string pixels;
  std::string description;
  int bits = 8;
  int kind = SAMPLEFORMAT_UINT;
  int samples = 1;
  int photometric = PHOTOMETRIC_MINISBLACK;
  int planar = PLANARCONFIG_CONTIG;
  int compression = COMPRESSION_NONE;
  int rowsPerStrip = 16;
  /// The side of a tile, or 0 for strips.
  int tile = 0;
  std::function<void(TIFF*)> moreTags;
};

/// `mode` is libtiff's: "wb" is big-endian and "w8" is BigTIFF.
std::string tiffOf(const std::vector<TiffPage>& pages, const char* mode = "w");
/// Pages of 2x1, each filled with its number, from `first` on.
std::vector<TiffPage> numberedPages(int count, const std::string& description = "", int first = 0);
/// The values of such pages.
Values valuesOfPages(const Values& numbers);
std::function<void(TIFF*)> resolutionTags(double x, double y, int unit);

struct PngImage {
  int width = 2;
  int height = 1;
  /// Rows as PNG has them.
  std::string pixels;
  int bits = 8;
  int colourType = 0;
  bool interlaced = false;
  /// Red, green and blue of each entry.
  std::string palette;

  std::string bytes() const;
};

}  // namespace isoscope::test
