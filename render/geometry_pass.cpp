#include "render/geometry_pass.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <glm/packing.hpp>

#include "render/frame.hpp"
#include "shaders/sources.hpp"

namespace isoscope {
namespace {

/// Keeps a draw's index count within 31 bits, and its triangles within the 128 MiB that every
/// device allows a storage block.
constexpr std::uint64_t kTrianglesPerDraw = std::uint64_t{1} << 23;

/// Composes in double, around a whole-numbered anchor that floats subtract almost exactly.
void setTransforms(const Program& program, const Stage& stage, glm::ivec2 size) {
  const Camera& camera = stage.camera;
  const glm::dmat3 gridAxes{stage.grid.indexToWorld};
  const glm::dvec3 originToPivot = camera.pivot() - glm::dvec3{stage.grid.indexToWorld[3]};
  const glm::vec3 anchor{glm::round(glm::inverse(gridAxes) * originToPivot)};

  const glm::dmat3 rotation = glm::transpose(camera.axes());
  glm::dmat4x3 anchoredToView{rotation * gridAxes / camera.distance()};
  anchoredToView[3] =
      rotation * (gridAxes * glm::dvec3{anchor} - originToPivot) / camera.distance() -
      glm::dvec3{0, 0, 1};

  program.set("anchor", anchor);
  program.set("anchoredToView", glm::mat4x3{anchoredToView});
  program.set("normalToView", glm::mat3{rotation * normalTransform(stage.grid.indexToWorld)});
  const glm::dvec2 heightOverSide{static_cast<double>(size.y) / size.x, 1};
  program.set("focalLengths", glm::vec2{heightOverSide * (2 / Camera::kViewHeight)});
}

unsigned packColour(glm::vec3 colour) { return glm::packUnorm4x8(glm::vec4{colour, 0}); }

GlObject vertexArrayOf(const MeshBuffers& mesh) {
  GlObject array = GlObject::vertexArray();
  glVertexArrayElementBuffer(array.name(), mesh.triangleBuffer());
  glVertexArrayVertexBuffer(array.name(), 0, mesh.vertexBuffer(), 0, sizeof(Vertex));
  glVertexArrayAttribFormat(array.name(), 0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
  glVertexArrayAttribFormat(array.name(), 1, 2, GL_SHORT, GL_TRUE, offsetof(Vertex, normal));
  for (const GLuint attribute : {0, 1}) {
    glVertexArrayAttribBinding(array.name(), attribute, 0);
    glEnableVertexArrayAttrib(array.name(), attribute);
  }
  return array;
}

/// The objects that refer to the mesh's buffers last one draw, so they never keep old ones alive.
void drawMesh(const MeshBuffers& mesh, bool wireframe) {
  const GlObject array = vertexArrayOf(mesh);
  glBindVertexArray(array.name());
  GlObject vertexTexture;
  if (wireframe) {
    vertexTexture = GlObject::texture(GL_TEXTURE_BUFFER);
    glTextureBuffer(vertexTexture.name(), GL_RGBA32UI, mesh.vertexBuffer());
    glBindTextureUnit(0, vertexTexture.name());
  }

  const std::uint64_t total = mesh.counts().triangles;
  for (std::uint64_t first = 0; first < total; first += kTrianglesPerDraw) {
    const std::uint64_t count = std::min(kTrianglesPerDraw, total - first);
    const auto offset = static_cast<GLintptr>(first * sizeof(Triangle));
    if (wireframe) {
      glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, mesh.triangleBuffer(), offset,
                        static_cast<GLsizeiptr>(count * sizeof(Triangle)));
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
    const auto* indices = reinterpret_cast<const void*>(offset);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * count), GL_UNSIGNED_INT, indices);
  }
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
  glBindVertexArray(0);
}

void enterDrawingState(bool mirrored) {
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(feature);
  }
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_GREATER);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glFrontFace(mirrored ? GL_CW : GL_CCW);
}

void leaveDrawingState() {
  glFrontFace(GL_CCW);
  glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glDepthFunc(GL_LESS);
  glDisable(GL_DEPTH_TEST);
  glUseProgram(0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace

const Program& GeometryPass::programFor(Shading shading) {
  constexpr std::array kVariants{"SMOOTH", "FLAT", "WIREFRAME"};
  const auto index = static_cast<std::size_t>(shading);
  std::optional<Program>& program = programs_[index];
  if (!program) program.emplace(shaders::kSurfaceVert, shaders::kSurfaceFrag, kVariants[index]);
  return *program;
}

void GeometryPass::draw(const Stage& stage, const Frame& frame) {
  const Program& program = programFor(stage.look.shading);
  frame.describeTo(program);
  program.set("supersample", static_cast<float>(frame.supersample));
  setTransforms(program, stage, frame.size());

  const GlObject framebuffer = GlObject::framebuffer();
  glNamedFramebufferTexture(framebuffer.name(), GL_DEPTH_ATTACHMENT, frame.depths.name(), 0);
  glNamedFramebufferTexture(framebuffer.name(), GL_COLOR_ATTACHMENT0, frame.surfaces.name(), 0);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  glViewport(0, 0, frame.size().x, frame.size().y);
  enterDrawingState(mirrors(stage.grid.indexToWorld));
  constexpr std::array<GLuint, 4> kNoSurface{};
  glClearBufferuiv(GL_COLOR, 0, kNoSurface.data());
  constexpr float kInfinitelyFar = 0;
  glClearBufferfv(GL_DEPTH, 0, &kInfinitelyFar);

  program.use();
  for (const DrawnSurface& surface : stage.surfaces) {
    if (surface.mesh == nullptr || surface.mesh->counts().triangles == 0) continue;
    program.set("outsideColour", packColour(surface.colours.outside));
    program.set("insideColour", packColour(surface.colours.inside));
    drawMesh(*surface.mesh, stage.look.shading == Shading::Wireframe);
  }
  leaveDrawingState();
}

}  // namespace isoscope
