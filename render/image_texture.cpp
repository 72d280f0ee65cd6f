#include "render/image_texture.hpp"

#include <glad/gl.h>

namespace isoscope {

ImageTexture::ImageTexture() : texture_(GL_RGBA8) {}

void ImageTexture::upload(const Image& image) {
  texture_.resize(image.size);
  glTextureSubImage2D(name(), 0, 0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE,
                      image.pixels.data());
}

}  // namespace isoscope
