#pragma once

#include "core/graphics_mesh.hpp"
#include "render/gl_object.hpp"

namespace isoscope {

/// A mesh that the renderer can draw. The buffers grow with headroom and do not shrink, so a drag
/// seldom allocates; assign a new MeshBuffers to give the memory back.
class MeshBuffers final : public GraphicsMesh {
 public:
  bool fits(MeshCounts counts) const override;
  void reset(MeshCounts counts) override;
  unsigned vertexBuffer() const override { return vertices_.name(); }
  unsigned triangleBuffer() const override { return triangles_.name(); }

  /// Resets to the counts of `mesh`, and copies it in.
  void upload(const Mesh& mesh);
  Mesh download() const;
  MeshCounts counts() const { return hasStorage() ? counts_ : MeshCounts{}; }

 private:
  bool hasStorage() const { return vertices_.name() != 0; }
  /// Replaces the buffers. Has none if it fails.
  bool allocate(MeshCounts capacity);

  GlObject vertices_;
  GlObject triangles_;
  MeshCounts counts_;
  MeshCounts capacity_;
};

}  // namespace isoscope
