#include "render/rasterisers.hpp"

#include <cmath>
#include <glm/matrix.hpp>

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "render/frame.hpp"
#include "render/gl_device.hpp"

namespace isoscope {
namespace {

RasteriserChoice::Load loadOf(const Stage& stage, glm::ivec2 size) {
  const double cell = std::cbrt(std::abs(glm::determinant(glm::dmat3{stage.grid.indexToWorld})));
  return {static_cast<double>(stage.triangleCount()), static_cast<double>(size.x) * size.y,
          cell / stage.camera.distance() * size.y / Camera::kViewHeight};
}

}  // namespace

const Texture& Rasterisers::draw(const Stage& stage, const Frame& frame, Rasteriser wish) {
  if (computeIsRejected_ || !compute_.canDraw(stage, frame.size())) wish = Rasteriser::Hardware;
  if (wish != Rasteriser::Auto) return drawBy(wish, stage, frame);
  try {
    return drawByFaster(stage, frame);
  } catch (const DeviceError&) {
    computeIsRejected_ = true;
    return drawBy(Rasteriser::Hardware, stage, frame);
  }
}

DrawnTriangles Rasterisers::drawnTriangles() const {
  return lastUsed_ == Rasteriser::Compute ? compute_.drawnTriangles()
                                          : DrawnTriangles{.byHardware = lastTriangles_};
}

const Texture& Rasterisers::drawBy(Rasteriser rasteriser, const Stage& stage, const Frame& frame) {
  lastUsed_ = rasteriser;
  lastTriangles_ = stage.triangleCount();
  if (rasteriser == Rasteriser::Hardware) return hardware_.draw(stage, frame);
  try {
    return compute_.draw(stage, frame);
  } catch (const LimitError&) {
    return drawBy(Rasteriser::Hardware, stage, frame);  // which needs no more memory
  }
}

double Rasterisers::millisecondsOf(Rasteriser rasteriser, const Stage& stage, const Frame& frame) {
  finishGl();
  const Stopwatch stopwatch;
  drawBy(rasteriser, stage, frame);
  finishGl();
  return stopwatch.milliseconds();
}

const Texture& Rasterisers::drawByFaster(const Stage& stage, const Frame& frame) {
  const auto load = loadOf(stage, frame.size());
  if (const auto winner = choice_.winnerFor(load)) return drawBy(*winner, stage, frame);
  // A first drawing pays for compiling and allocating, and has no picture before it to cull by.
  const auto secondOf = [&](Rasteriser rasteriser) {
    drawBy(rasteriser, stage, frame);
    return millisecondsOf(rasteriser, stage, frame);
  };
  const double compute = secondOf(Rasteriser::Compute);
  return drawBy(choice_.record(load, secondOf(Rasteriser::Hardware), compute), stage, frame);
}

}  // namespace isoscope
