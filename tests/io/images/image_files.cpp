#include "tests/io/images/image_files.hpp"

#include <png.h>

namespace isoscope::test {
namespace {

void writeTiffPixels(TIFF* tiff, const TiffPage& page) {
  const int planes = page.planar == PLANARCONFIG_SEPARATE ? page.samples : 1;
  const auto sizeOfRow = [&](int width) {
    return (width * page.samples / planes * page.bits + 7) / 8;
  };
  const int blockWidth = page.tile > 0 ? page.tile : page.width;
  const int blockHeight = page.tile > 0 ? page.tile : page.rowsPerStrip;
  std::string pixels = page.pixels;
  pixels.resize(sizeOfRow(page.width) * (page.height * planes + blockHeight) +
                sizeOfRow(blockWidth));
  std::uint32_t index = 0;
  for (int plane = 0; plane < planes; ++plane) {
    for (int y = 0; y < page.height; y += blockHeight) {
      const int rows = page.tile > 0 ? page.tile : std::min(blockHeight, page.height - y);
      for (int x = 0; x < page.width; x += blockWidth) {
        std::string block;
        for (int row = y; row < y + rows; ++row) {
          block.append(pixels, (plane * page.height + row) * sizeOfRow(page.width) + sizeOfRow(x),
                       sizeOfRow(blockWidth));
        }
        const auto write = page.tile > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
        EXPECT_GT(write(tiff, index++, block.data(), std::ssize(block)), 0);
      }
    }
  }
}

}  // namespace

std::string tiffOf(const std::vector<TiffPage>& pages, const char* mode) {
  const ScratchFolder folder;
  TIFF* tiff = TIFFOpen((folder / "a.tif").c_str(), mode);
  for (const TiffPage& page : pages) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, page.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, page.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, page.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, page.kind);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, page.samples);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, page.photometric);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, page.planar);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, page.compression);
    if (page.tile > 0) {
      TIFFSetField(tiff, TIFFTAG_TILEWIDTH, page.tile);
      TIFFSetField(tiff, TIFFTAG_TILELENGTH, page.tile);
    } else {
      TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, page.rowsPerStrip);
    }
    if (!page.description.empty()) {
      TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, page.description.c_str());
    }
    if (page.moreTags) page.moreTags(tiff);
    writeTiffPixels(tiff, page);
    TIFFWriteDirectory(tiff);
  }
  TIFFClose(tiff);
  return readFile(folder / "a.tif");
}

std::vector<TiffPage> numberedPages(int count, const std::string& description, int first) {
  std::vector<TiffPage> pages(count);
  for (int i = 0; i < count; ++i) pages[i].pixels.assign(2, static_cast<char>(first + i));
  pages[0].description = description;
  return pages;
}

Values valuesOfPages(const Values& numbers) {
  Values values;
  for (const double number : numbers) values.insert(values.end(), 2, number);
  return values;
}

std::function<void(TIFF*)> resolutionTags(double x, double y, int unit) {
  return [=](TIFF* tiff) {
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, x);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, y);
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, unit);
  };
}

std::string PngImage::bytes() const {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp self, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(data), size);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, bits, colourType, interlaced ? 1 : 0, 0, 0);
  if (!palette.empty()) {
    png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(palette.data()),
                 static_cast<int>(palette.size() / 3));
  }
  const std::size_t rowSize = png_get_rowbytes(png, info);
  std::vector<png_byte> data(pixels.begin(), pixels.end());
  data.resize(rowSize * height);
  std::vector<png_bytep> rows(height);
  for (int y = 0; y < height; ++y) rows[y] = &data[y * rowSize];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace isoscope::test
