#include "render/gl_stages.hpp"

#include <glad/gl.h>

namespace isoscope {

void GlCommands::beginRange(const char* name) {
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
}

void GlCommands::endRange() { glPopDebugGroup(); }

void GlCommands::finish() { glFinish(); }

}  // namespace isoscope
