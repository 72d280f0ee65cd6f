#pragma once

#include "core/mesh.hpp"

namespace isoscope {

/// A mesh in two OpenGL buffers, as its producer sees it. It lets CUDA fill what the renderer
/// draws while neither knows the other. Use it on the thread of its GL context.
class GraphicsMesh {
 public:
  virtual ~GraphicsMesh() = default;

  /// Whether reset(counts) would keep the present buffers.
  virtual bool fits(MeshCounts counts) const = 0;
  /// Sets the counts and leaves the contents undefined. Unless they fit, the buffers are replaced,
  /// so CUDA must have let go of them. Throws LimitError when they cannot be had, and is then
  /// empty.
  virtual void reset(MeshCounts counts) = 0;

  /// GL names of the arrays of Vertex and of Triangle. After a reset both have storage.
  virtual unsigned vertexBuffer() const = 0;
  virtual unsigned triangleBuffer() const = 0;
};

}  // namespace isoscope
