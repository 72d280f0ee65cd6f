#include "tests/app/pictures.hpp"

#include <png.h>

#include <glm/common.hpp>
#include <stdexcept>

namespace isoscope::test {

Image readPng(const std::filesystem::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0)
    throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGBA;
  Image image{{png.width, png.height}, std::vector<Pixel>(std::size_t{png.width} * png.height)};
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
    throw std::runtime_error(png.message);
  }
  return image;
}

Image cropped(const Image& image, glm::ivec2 corner, glm::ivec2 size) {
  Image part{size};
  for (int y = 0; y < size.y; ++y) {
    const Pixel* row = &image.at(corner.x, corner.y + y);
    part.pixels.insert(part.pixels.end(), row, row + size.x);
  }
  return part;
}

Patch patchOf(const Image& image, bool (*matches)(Pixel)) {
  Patch patch{0, image.size, glm::ivec2{-1}};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      if (!matches(image.at(x, y))) continue;
      patch = {patch.count + 1, glm::min(patch.low, {x, y}), glm::max(patch.high, {x, y})};
    }
  }
  return patch;
}

bool isOutside(Pixel pixel) { return pixel.r > 55 && pixel.r > pixel.b && pixel.r < 1.5 * pixel.b; }
bool isInside(Pixel pixel) { return pixel.b > 55 && pixel.b > 1.4 * pixel.r; }

double differenceOf(const Image& image, const Image& other) {
  if (image.size != other.size) return 1;
  double differing = 0;
  for (std::size_t index = 0; index < image.pixels.size(); ++index) {
    const glm::ivec4 gap =
        glm::abs(glm::ivec4{image.pixels[index]} - glm::ivec4{other.pixels[index]});
    differing += gap.r + gap.g + gap.b + gap.a > 24 ? 1 : 0;
  }
  return differing / static_cast<double>(image.pixels.size());
}

}  // namespace isoscope::test
