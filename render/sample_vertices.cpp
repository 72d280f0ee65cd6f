#include "render/sample_vertices.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "render/program.hpp"
#include "render/storage.hpp"
#include "shaders/sources.hpp"

namespace isoscope {
namespace {

// A mesh of up to this many triangles gives all its vertices, and a larger one about as many.
constexpr std::uint64_t kTrianglesOfAll = 1 << 17;
// Room for each of them to come six times, as in an unwelded mesh, and to spare.
constexpr unsigned kMostSampled = 4 * kTrianglesOfAll;
// 128 MiB, the largest storage block that every device has.
constexpr std::uint64_t kStretch = 1 << 23;
constexpr unsigned kGroupSize = 256;

GLsizeiptr bytesOf(std::uint64_t vertices) {
  return static_cast<GLsizeiptr>(vertices * sizeof(Vertex));
}

}  // namespace

std::vector<Vertex> sampleVertices(const MeshBuffers& mesh) {
  const auto [total, triangles] = mesh.counts();
  if (triangles == 0) return {};
  const std::uint64_t oneIn = std::bit_ceil(divideRoundingUp(triangles, kTrianglesOfAll));

  // The count takes the place of one vertex.
  Storage result;
  result.reserve(bytesOf(1 + kMostSampled));
  result.bindTo(1);
  const Program program{shaders::kSampleVerticesComp};
  program.use();
  program.set("mask", static_cast<unsigned>(oneIn - 1));
  program.set("capacity", kMostSampled);
  for (std::uint64_t first = 0; first < total; first += kStretch) {
    const auto count = static_cast<unsigned>(std::min(kStretch, total - first));
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, mesh.vertexBuffer(), bytesOf(first),
                      bytesOf(count));
    program.set("count", count);
    glDispatchCompute(divideRoundingUp(count, kGroupSize), 1, 1);
  }
  glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, nullptr);
  glUseProgram(0);

  unsigned found = 0;
  result.read(0, sizeof found, &found);
  std::vector<Vertex> sampled(std::min(found, kMostSampled));
  result.read(bytesOf(1), bytesOf(sampled.size()), sampled.data());
  // The order was the device's; whatever is first has a say in rounding.
  const auto first = std::ranges::min_element(sampled, {}, [](const Vertex& vertex) {
    return std::tuple{vertex.position.x, vertex.position.y, vertex.position.z};
  });
  if (first != sampled.end()) std::swap(*first, sampled.front());
  return sampled;
}

}  // namespace isoscope
