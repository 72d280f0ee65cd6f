#include "render/projection.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "render/frame.hpp"

namespace isoscope {

// Composes in double, around a whole-numbered anchor that floats subtract almost exactly.
Projection::Projection(const Stage& stage, glm::ivec2 pictureSize)
    : size(pictureSize), isMirrored(mirrors(stage.grid.indexToWorld)) {
  const Camera& camera = stage.camera;
  const glm::dmat3 gridAxes{stage.grid.indexToWorld};
  const glm::dvec3 originToPivot = camera.pivot() - glm::dvec3{stage.grid.indexToWorld[3]};
  anchor = glm::round(glm::inverse(gridAxes) * originToPivot);

  const glm::dmat3 rotation = glm::transpose(camera.axes());
  glm::dmat4x3 toView{rotation * gridAxes / camera.distance()};
  toView[3] = rotation * (gridAxes * glm::dvec3{anchor} - originToPivot) / camera.distance() -
              glm::dvec3{0, 0, 1};
  const double focalLength = size.y / Camera::kViewHeight;
  const glm::dmat3 viewToPicture{axisAlignedTransform({focalLength, focalLength, -1})};

  anchoredToView = toView;
  anchoredToPicture = viewToPicture * toView;
  normalToView = rotation * normalTransform(stage.grid.indexToWorld);
}

void Projection::describeTo(const Program& program) const {
  program.set("anchor", anchor);
  program.set("anchoredToView", anchoredToView);
  program.set("anchoredToPicture", anchoredToPicture);
  program.set("normalToView", normalToView);
  program.set("size", size);
  program.set("nearPlane", Frame::kNearPlane);
  program.set("pixelPitch", static_cast<float>(Camera::kViewHeight / size.y));
}

void Projection::favourSurface(std::size_t index, const Program& program) const {
  const double favour = std::max(Camera::kViewHeight / size.y / 64, 2e-6);
  program.set("nearPlane",
              static_cast<float>(Frame::kNearPlane * (1 + favour * static_cast<double>(index))));
}

// Off the centre, a change of distance moves a point across the picture too.
float Projection::pixelsPerSize() const {
  const glm::vec3 change = glm::abs(anchoredToPicture[0]) + glm::abs(anchoredToPicture[1]) +
                           glm::abs(anchoredToPicture[2]);
  const glm::vec2 span = glm::vec2{change} + glm::vec2{size} / 2.0F * change.z;
  return std::max(span.x, span.y);
}

}  // namespace isoscope
