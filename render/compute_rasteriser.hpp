#pragma once

#include <map>
#include <optional>
#include <vector>

#include "render/gl_stages.hpp"
#include "render/mesh_blocks.hpp"
#include "render/patch_queue.hpp"
#include "render/projection.hpp"

namespace isoscope {

struct Frame;

/// Fills a frame's G-buffer through a visibility buffer. It culls patches that are out of view or
/// hidden, rasterises those of small triangles in a compute shader, and leaves the large and the
/// clipped to the hardware. The picture does not depend on the one before, but the time does.
class ComputeRasteriser {
 public:
  /// Compiles and allocates nothing until it draws.
  explicit ComputeRasteriser(const ComputeLimits& limits);

  /// Whether the stage has triangles, and they and the picture are within the device's limits.
  bool canDraw(const Stage& stage, glm::ivec2 size) const;
  /// Returns the texture that holds the depths. Throws LimitError.
  const Texture& draw(const Stage& stage, const Frame& frame, GlStages& stages);
  /// Of the last picture. Waits for the device.
  DrawnTriangles drawnTriangles() const;

 private:
  /// A surface with triangles, for one picture.
  struct Item {
    const DrawnSurface* surface;
    std::size_t placeOnStage;
    MeshBlocks blocks;
    std::uint32_t firstNumber;
  };
  struct Scratch {
    std::array<PatchQueue, 2> queues;
    Storage deferred;
  };

  const Program& program(const shaders::Source& source, Macros macros = {});
  void prepare(const Stage& stage, glm::ivec2 size);
  void findPatches(const Item& item);
  void cull(int round, const Projection& projection, bool culls);
  void drawSmall(int round, const Projection& projection, bool depthsAreFinal);
  void drawLarge(int round, const Projection& projection, const Frame& frame);
  void buildPyramid(const Frame& frame);
  void resolve(const Look& look, const Projection& projection, const Frame& frame);

  ComputeLimits limits_;
  std::map<std::pair<std::string_view, Macros>, Program> programs_;
  std::optional<Program> largeTriangles_;

  std::vector<Item> items_;
  std::vector<Scratch> scratch_;
  Storage visibility_;
  Texture numbersOfLarge_;
  Texture depths_;
  Storage pyramid_;
  /// Of the picture in the pyramid.
  std::optional<Projection> earlier_;
};

}  // namespace isoscope
