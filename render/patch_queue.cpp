#include "render/patch_queue.hpp"

#include <glad/gl.h>

#include <array>
#include <cstddef>
#include <vector>

namespace isoscope {
namespace {

// Both as in shaders/patch_queue.glsl.
struct QueueHead {
  std::array<GLuint, 3> groups{0, 1, 1};
  GLuint smallCount = 0;
  GLuint largeCount = 0;
};

struct QueuedDraw {
  GLuint corners;
  std::array<GLuint, 4> rest;
};

}  // namespace

void PatchQueue::reset(std::uint32_t patches) {
  patches_ = 0;
  storage_.reserve(sizeof(QueueHead) + std::uint64_t{patches} * sizeof(QueuedDraw));
  patches_ = patches;
  const QueueHead empty;
  glNamedBufferSubData(storage_.name(), 0, sizeof empty, &empty);
}

void PatchQueue::dispatchSmall() const {
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, storage_.name());
  glDispatchComputeIndirect(offsetof(QueueHead, groups));
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, 0);
}

void PatchQueue::drawLarge() const {
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, storage_.name());
  glBindBuffer(GL_PARAMETER_BUFFER_ARB, storage_.name());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
  const auto* draws = reinterpret_cast<const void*>(sizeof(QueueHead));
  glMultiDrawElementsIndirectCountARB(GL_TRIANGLES, GL_UNSIGNED_INT, draws,
                                      offsetof(QueueHead, largeCount),
                                      static_cast<GLsizei>(patches_), sizeof(QueuedDraw));
  glBindBuffer(GL_PARAMETER_BUFFER_ARB, 0);
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
}

void PatchQueue::addTo(DrawnTriangles& total) const {
  if (patches_ == 0) return;
  QueueHead head;
  std::vector<QueuedDraw> draws(patches_);
  storage_.read(0, sizeof head, &head);
  storage_.read(sizeof head, draws.size() * sizeof(QueuedDraw), draws.data());
  for (GLuint item = 0; item < head.largeCount; ++item) total.byHardware += draws[item].corners / 3;
  for (GLuint item = 0; item < head.smallCount; ++item) {
    total.byCompute += draws[patches_ - 1 - item].corners / 3;
  }
}

}  // namespace isoscope
