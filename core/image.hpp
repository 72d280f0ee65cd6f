#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace isoscope {

/// sRGB red, green and blue, and straight (not premultiplied) alpha.
using Pixel = glm::vec<4, std::uint8_t>;

/// A picture, top row first.
struct Image {
  glm::ivec2 size{0};
  std::vector<Pixel> pixels;

  const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

}  // namespace isoscope
