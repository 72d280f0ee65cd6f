#include "render/sample_vertices.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "render/program.hpp"
#include "shaders/sources.hpp"

namespace isoscope {
namespace {

constexpr std::uint64_t kMostSampled = 1 << 16;
// 128 MiB, the largest storage block that every device has.
constexpr std::uint64_t kStretch = 1 << 23;
constexpr unsigned kGroupSize = 64;

GLsizeiptr bytesOf(std::uint64_t vertices) {
  return static_cast<GLsizeiptr>(vertices * sizeof(Vertex));
}

}  // namespace

std::vector<Vertex> sampleVertices(const MeshBuffers& mesh) {
  const std::uint64_t total = mesh.counts().vertices;
  if (total == 0) return {};
  std::uint64_t stride = 1;  // a power of two, so that it divides a stretch
  while (total > stride * kMostSampled) stride *= 2;
  std::vector<Vertex> sampled(divideRoundingUp(total, stride));

  const GlObject result = GlObject::buffer();
  glNamedBufferData(result.name(), bytesOf(sampled.size()), nullptr, GL_STREAM_READ);
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, result.name());
  const Program program{shaders::kSampleVerticesComp};
  program.use();
  program.set("stride", static_cast<unsigned>(stride));
  for (std::uint64_t first = 0; first < total; first += kStretch) {
    const std::uint64_t length = std::min(kStretch, total - first);
    const auto count = static_cast<unsigned>(divideRoundingUp(length, stride));
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, mesh.vertexBuffer(), bytesOf(first),
                      bytesOf(length));
    program.set("count", count);
    program.set("firstSampled", static_cast<unsigned>(first / stride));
    glDispatchCompute(divideRoundingUp(count, kGroupSize), 1, 1);
  }
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(result.name(), 0, bytesOf(sampled.size()), sampled.data());
  glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, nullptr);
  glUseProgram(0);
  return sampled;
}

}  // namespace isoscope
