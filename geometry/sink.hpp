#pragma once

#include <functional>

#include "core/mesh.hpp"
#include "core/patch.hpp"

namespace isoscope {

/// A mesh in a backend's memory. It owns nothing.
struct MeshSpan {
  Vertex* vertices = nullptr;
  Triangle* triangles = nullptr;
  MeshCounts counts;
  /// Null unless the writer offered patches and the sink has a use for them.
  Patch* patches = nullptr;
};

/// Where a stage gets its output memory once it knows the counts: host, device or mapped GL.
class MeshSink {
 public:
  using Writer = std::function<void(const MeshSpan&)>;

  virtual ~MeshSink() = default;

  /// Runs `work`, which is going to fill it. A sink may get ready faster before the work than in
  /// the middle of it.
  virtual void beReadyDuring(const std::function<void()>& work) { work(); }

  /// Replaces the mesh by one of exactly `counts`, which `write` fills. The span lasts for that
  /// call, which is left out for an empty mesh. Throws LimitError past 32-bit indices or memory.
  /// A writer that can group its triangles says into how many `patches`.
  void fill(MeshCounts counts, const Writer& write, std::uint32_t patches = 0);

 private:
  virtual void provide(MeshCounts counts, std::uint32_t patches, const Writer& write) = 0;
};

}  // namespace isoscope
