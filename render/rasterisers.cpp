#include "render/rasterisers.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>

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

const Texture& Rasterisers::draw(const Stage& stage, const Frame& frame, Rasteriser wish,
                                 GlStages& stages) {
  timingMilliseconds_ = 0;
  if (!compute_.canDraw(stage, frame.size())) wish = Rasteriser::Hardware;
  if (wish != Rasteriser::Auto) return drawBy(wish, stage, frame, stages);
  try {
    if (computeIsInRace_) return drawBy(fasterFor(stage, frame), stage, frame, stages);
  } catch (const Error&) {
    computeIsInRace_ = false;
  }
  return drawBy(Rasteriser::Hardware, stage, frame, stages);
}

DrawnTriangles Rasterisers::drawnTriangles() const {
  return lastUsed_ == Rasteriser::Compute ? compute_.drawnTriangles()
                                          : DrawnTriangles{.byHardware = lastTriangles_};
}

const Texture& Rasterisers::drawBy(Rasteriser rasteriser, const Stage& stage, const Frame& frame,
                                   GlStages& stages) {
  lastUsed_ = rasteriser;
  lastTriangles_ = stage.triangleCount();
  if (rasteriser == Rasteriser::Compute) return compute_.draw(stage, frame, stages);
  stages.begin("rasterise");
  return hardware_.draw(stage, frame);
}

// The first drawings pay for compiling and allocating, so it draws until two in a row agree.
double Rasterisers::millisecondsOf(Rasteriser rasteriser, const Stage& stage, const Frame& frame) {
  constexpr int kMostDrawings = 6;
  constexpr double kAgreement = 0.2;
  GlStages untimed{nullptr};
  double least = std::numeric_limits<double>::infinity();
  double before = 0;
  finishGl();
  for (int drawing = 0; drawing < kMostDrawings; ++drawing) {
    const Stopwatch stopwatch;
    drawBy(rasteriser, stage, frame, untimed);
    finishGl();
    const double now = stopwatch.milliseconds();
    least = std::min(least, now);
    if (std::abs(now - before) < kAgreement * now) break;
    before = now;
  }
  return least;
}

Rasteriser Rasterisers::fasterFor(const Stage& stage, const Frame& frame) {
  const auto load = loadOf(stage, frame.size());
  if (const auto winner = choice_.winnerFor(load)) return *winner;
  const Stopwatch timing;
  const double hardware = millisecondsOf(Rasteriser::Hardware, stage, frame);
  const double compute = millisecondsOf(Rasteriser::Compute, stage, frame);
  timingMilliseconds_ = timing.milliseconds();
  return choice_.record(load, hardware, compute);
}

}  // namespace isoscope
