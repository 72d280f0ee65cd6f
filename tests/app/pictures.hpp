#pragma once

#include <filesystem>

#include "core/image.hpp"

namespace isoscope::test {

Image readPng(const std::filesystem::path& path);
Image cropped(const Image& image, glm::ivec2 corner, glm::ivec2 size);

/// The pixels of one kind.
struct Patch {
  int count = 0;
  /// Their box, both ends included.
  glm::ivec2 low{0};
  glm::ivec2 high{0};

  glm::ivec2 centre() const { return (low + high) / 2; }
  glm::ivec2 size() const { return high - low + 1; }
};

Patch patchOf(const Image& image, bool (*matches)(Pixel));

/// The default colours of a surface's two sides, in any light.
bool isOutside(Pixel pixel);
bool isInside(Pixel pixel);

/// The share of pixels that differ plainly.
double differenceOf(const Image& image, const Image& other);

}  // namespace isoscope::test
