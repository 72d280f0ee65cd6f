#pragma once

#include <utility>

namespace isoscope {

/// The one owner of a GL name. Its context must be current when it lets go.
class GlObject {
 public:
  enum class Kind { Buffer, Texture, Framebuffer, VertexArray, Shader, Program };

  GlObject() = default;
  GlObject(Kind kind, unsigned name) : kind_(kind), name_(name) {}
  GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject();

  static GlObject buffer();
  static GlObject texture(unsigned target);
  static GlObject framebuffer();
  static GlObject vertexArray();

  /// 0 when it owns nothing.
  unsigned name() const { return name_; }

 private:
  Kind kind_ = Kind::Buffer;
  unsigned name_ = 0;
};

}  // namespace isoscope
