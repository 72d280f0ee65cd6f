#include "render/texture.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include "core/error.hpp"
#include "render/gl_device.hpp"

namespace isoscope {

void Texture::resize(glm::ivec2 size) {
  if (size == size_) return;
  object_ = {};
  size_ = {0, 0};

  GlObject texture = GlObject::texture(GL_TEXTURE_2D);
  glTextureStorage2D(texture.name(), 1, format_, size.x, size.y);
  if (glRanOutOfMemory()) {
    throw LimitError(
        fmt::format("not enough graphics memory for a picture of {}x{}; choose a smaller size",
                    size.x, size.y));
  }
  glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTextureParameteri(texture.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(texture.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  object_ = std::move(texture);
  size_ = size;
}

}  // namespace isoscope
