#include "io/write_image.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <exception>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"

namespace isoscope {
namespace {

// libpng leaves a failed call by longjmp, so no frame between encode() and a callback may hold an
// object with a destructor, and no exception may pass through.
class PngEncoder {
 public:
  explicit PngEncoder(const std::filesystem::path& path)
      : path_(path),
        file_(path),
        png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, onError, onWarning)),
        info_(png_create_info_struct(png_)) {}
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;
  ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

  void write(const Image& image) {
    const bool opaque = std::ranges::all_of(image.pixels, [](Pixel p) { return p.a == 255; });
    if (info_ != nullptr && encode(image, opaque)) {
      file_.commit();
      return;
    }
    if (writeFailure_) std::rethrow_exception(writeFailure_);
    throw OutputError(fmt::format("{}: cannot encode {}x{} pixels as PNG: {}; choose another size",
                                  printable(path_.string()), image.size.x, image.size.y, error_));
  }

 private:
  bool encode(const Image& image, bool opaque) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_write_fn(png_, this, onWrite, [](png_structp) {});
    png_set_IHDR(png_, info_, image.size.x, image.size.y, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB_gAMA_and_cHRM(png_, info_, PNG_sRGB_INTENT_PERCEPTUAL);
    // One cheap filter suits smooth shading; trying all five on each row costs more than deflate.
    png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png_, 2);
    png_write_info(png_, info_);
    if (opaque) png_set_filler(png_, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < image.size.y; ++y) {
      png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
    }
    png_write_end(png_, nullptr);
    return true;
  }

  static void onWrite(png_structp png, png_bytep bytes, std::size_t count) {
    auto& self = *static_cast<PngEncoder*>(png_get_io_ptr(png));
    try {
      self.file_.write({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
      self.writeFailure_ = std::current_exception();
    }
    if (self.writeFailure_) png_longjmp(png, 1);
  }

  static void onError(png_structp png, png_const_charp message) {
    static_cast<PngEncoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  // Keeps libpng from printing; what matters arrives as an error.
  static void onWarning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::filesystem::path path_;
  io::OutputFile file_;
  std::string error_ = "out of memory";
  std::exception_ptr writeFailure_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

void writeImage(const std::filesystem::path& path, const Image& image) {
  checkImageFormat(path);
  PngEncoder{path}.write(image);
}

void checkImageFormat(const std::filesystem::path& path) {
  if (toLower(path.extension().string()) == ".png") return;
  throw UsageError(printable(path.string()) +
                   ": pictures are not written in this format; end the name with .png");
}

}  // namespace isoscope
