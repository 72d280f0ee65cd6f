#include "render/hardware_rasteriser.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "render/frame.hpp"
#include "render/hardware_drawing.hpp"
#include "render/projection.hpp"
#include "shaders/sources.hpp"

namespace isoscope {
namespace {

/// Keeps a draw's index count within 31 bits, and its triangles within the 128 MiB that every
/// device allows a storage block.
constexpr std::uint64_t kTrianglesPerDraw = std::uint64_t{1} << 23;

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
}

}  // namespace

const Program& HardwareRasteriser::programFor(Shading shading) {
  constexpr std::array kVariants{"SMOOTH", "FLAT", "WIREFRAME"};
  const auto index = static_cast<std::size_t>(shading);
  std::optional<Program>& program = programs_[index];
  if (!program) {
    program.emplace(shaders::kSurfaceVert, shaders::kSurfaceFrag, Macros{kVariants[index]});
  }
  return *program;
}

const Texture& HardwareRasteriser::draw(const Stage& stage, const Frame& frame) {
  const Program& program = programFor(stage.look.shading);
  const Projection projection{stage, frame.size()};
  projection.describeTo(program);
  program.set("supersample", static_cast<float>(frame.supersample));

  const DrawingInto target{frame.depths, frame.surfaces, projection.isMirrored};
  target.clearDepths();
  target.clearColours();
  program.use();
  for (const DrawnSurface& surface : stage.surfaces) {
    if (surface.triangleCount() == 0) continue;
    describeColours(surface.colours, program);
    projection.favourSurface(&surface - stage.surfaces.data(), program);
    drawMesh(*surface.mesh, stage.look.shading == Shading::Wireframe);
  }
  return frame.depths;
}

}  // namespace isoscope
