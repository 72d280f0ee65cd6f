#include "render/gl_object.hpp"

#include <glad/gl.h>

namespace isoscope {

GlObject::~GlObject() {
  if (name_ == 0) return;
  switch (kind_) {
    case Kind::Buffer:
      glDeleteBuffers(1, &name_);
      break;
    case Kind::Texture:
      glDeleteTextures(1, &name_);
      break;
    case Kind::Framebuffer:
      glDeleteFramebuffers(1, &name_);
      break;
    case Kind::VertexArray:
      glDeleteVertexArrays(1, &name_);
      break;
    case Kind::Shader:
      glDeleteShader(name_);
      break;
    case Kind::Program:
      glDeleteProgram(name_);
      break;
  }
}

GlObject GlObject::buffer() {
  GLuint name = 0;
  glCreateBuffers(1, &name);
  return {Kind::Buffer, name};
}

GlObject GlObject::texture(unsigned target) {
  GLuint name = 0;
  glCreateTextures(target, 1, &name);
  return {Kind::Texture, name};
}

GlObject GlObject::framebuffer() {
  GLuint name = 0;
  glCreateFramebuffers(1, &name);
  return {Kind::Framebuffer, name};
}

GlObject GlObject::vertexArray() {
  GLuint name = 0;
  glCreateVertexArrays(1, &name);
  return {Kind::VertexArray, name};
}

}  // namespace isoscope
