#pragma once

#include <glm/fwd.hpp>
#include <initializer_list>
#include <string>
#include <vector>

#include "render/gl_object.hpp"
#include "render/texture.hpp"

namespace isoscope {

namespace shaders {
struct Source;
}  // namespace shaders

/// What follows each #define that a shader is compiled with.
using Macros = std::vector<std::string>;

/// Binds them to texture units 0, 1 ...
void bindTextures(std::initializer_list<const Texture*> textures);

/// A linked GLSL program. The constructors throw DeviceError with the driver's log.
class Program {
 public:
  explicit Program(const shaders::Source& compute, const Macros& macros = {});
  Program(const shaders::Source& vertex, const shaders::Source& fragment, const Macros& macros);

  /// Sets a uniform. One that the program does not use is ignored.
  void set(const char* name, int value) const;
  void set(const char* name, unsigned value) const;
  void set(const char* name, float value) const;
  void set(const char* name, const glm::ivec2& value) const;
  void set(const char* name, const glm::vec2& value) const;
  void set(const char* name, const glm::vec3& value) const;
  void set(const char* name, const glm::vec4& value) const;
  void set(const char* name, const glm::mat3& value) const;
  void set(const char* name, const glm::mat4x3& value) const;

  void use() const;
  /// Runs a compute program once for each texel of `result`, its image 0, with `inputs` on texture
  /// units 0, 1 ... Later commands of any kind see the result.
  void fill(const Texture& result, std::initializer_list<const Texture*> inputs) const;

 private:
  int locationOf(const char* name) const;

  GlObject object_;
};

}  // namespace isoscope
