#include "render/mesh_buffers.hpp"

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "render/gl_device.hpp"

namespace isoscope {
namespace {

/// Even an empty mesh gets storage, which CUDA needs to register a buffer.
constexpr std::uint64_t kLeastCapacity = 1024;
/// More than any device holds, and small enough that byte counts cannot overflow.
constexpr std::uint64_t kMostCapacity = std::uint64_t{1} << 40;

std::uint64_t withHeadroom(std::uint64_t count) { return count + count / 2; }

MeshCounts largerOf(MeshCounts a, MeshCounts b) {
  return {std::max(a.vertices, b.vertices), std::max(a.triangles, b.triangles)};
}

GLsizeiptr vertexBytes(MeshCounts counts) {
  return static_cast<GLsizeiptr>(counts.vertices * sizeof(Vertex));
}

GLsizeiptr triangleBytes(MeshCounts counts) {
  return static_cast<GLsizeiptr>(counts.triangles * sizeof(Triangle));
}

/// Owns nothing if the memory is not there.
GlObject bufferOf(GLsizeiptr bytes) {
  GlObject buffer = GlObject::buffer();
  glNamedBufferData(buffer.name(), bytes, nullptr, GL_DYNAMIC_DRAW);
  GLint64 granted = 0;
  glGetNamedBufferParameteri64v(buffer.name(), GL_BUFFER_SIZE, &granted);
  if (glRanOutOfMemory() || granted != bytes) return {};
  return buffer;
}

[[noreturn]] void throwTooLarge(MeshCounts counts) {
  throw LimitError(fmt::format(
      "not enough graphics memory for a mesh of {} vertices and {} triangles ({}); choose another "
      "level or a smaller volume",
      formatCount(counts.vertices), formatCount(counts.triangles),
      formatBytes(counts.byteCount())));
}

}  // namespace

bool MeshBuffers::fits(MeshCounts counts) const {
  return hasStorage() && largerOf(counts, capacity_) == capacity_;
}

bool MeshBuffers::allocate(MeshCounts capacity) {
  *this = {};
  capacity = largerOf(capacity, {kLeastCapacity, kLeastCapacity});
  if (std::max(capacity.vertices, capacity.triangles) > kMostCapacity) return false;
  // A software device draws on the host's memory, which Linux grants whether it is there or not.
  if (currentGlDevice().software && capacity.byteCount() > availableHostMemory()) return false;

  GlObject vertices = bufferOf(vertexBytes(capacity));
  if (vertices.name() == 0) return false;
  triangles_ = bufferOf(triangleBytes(capacity));
  if (triangles_.name() == 0) return false;
  vertices_ = std::move(vertices);
  capacity_ = capacity;
  return true;
}

void MeshBuffers::reset(MeshCounts counts) {
  if (!fits(counts)) {
    const MeshCounts roomy =
        largerOf({withHeadroom(counts.vertices), withHeadroom(counts.triangles)}, capacity_);
    if (!allocate(largerOf(roomy, counts)) && !allocate(counts)) throwTooLarge(counts);
  }
  counts_ = counts;
}

void MeshBuffers::upload(const Mesh& mesh) {
  reset(mesh.counts());
  glNamedBufferSubData(vertices_.name(), 0, vertexBytes(counts_), mesh.vertices.data());
  glNamedBufferSubData(triangles_.name(), 0, triangleBytes(counts_), mesh.triangles.data());
  // Some drivers find the memory only when it is first written.
  if (glRanOutOfMemory()) {
    *this = {};
    throwTooLarge(mesh.counts());
  }
}

Mesh MeshBuffers::download() const {
  Mesh mesh;
  if (!hasStorage()) return mesh;
  mesh.reset(counts_);
  glGetNamedBufferSubData(vertices_.name(), 0, vertexBytes(counts_), mesh.vertices.data());
  glGetNamedBufferSubData(triangles_.name(), 0, triangleBytes(counts_), mesh.triangles.data());
  return mesh;
}

}  // namespace isoscope
