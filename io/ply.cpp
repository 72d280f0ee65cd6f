#include "io/ply.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/world_mesh.hpp"

namespace isoscope::io {
namespace {

static_assert(std::endian::native == std::endian::little, "records are copied as they are");

constexpr std::size_t kVertexSize = 2 * sizeof(glm::vec3);
constexpr std::size_t kFaceSize = 1 + sizeof(Triangle);
constexpr std::size_t kRecordsPerChunk = 32768;

std::string headerFor(MeshCounts counts, const Grid& grid) {
  std::string header = "ply\nformat binary_little_endian 1.0\ncomment written by isoscope\n";
  if (grid.frame == "RAS" || grid.frame == "LPS") header += "comment SPACE=" + grid.frame + "\n";
  // Some readers decode the header as ASCII, and fail on anything else.
  const bool ascii = std::ranges::all_of(grid.units, [](char c) { return c >= ' ' && c <= '~'; });
  if (ascii && grid.units != "unspecified") header += "comment units " + grid.units + "\n";
  header += fmt::format("element vertex {}\n", counts.vertices);
  for (const char* name : {"x", "y", "z", "nx", "ny", "nz"}) {
    header += fmt::format("property float {}\n", name);
  }
  // Every reader knows int; not all know uint.
  const bool fitsInt = counts.vertices <= std::numeric_limits<std::int32_t>::max();
  return header +
         fmt::format("element face {}\nproperty list uchar {} vertex_indices\nend_header\n",
                     counts.triangles, fitsInt ? "int" : "uint");
}

}  // namespace

void writePly(OutputFile& file, std::span<const Mesh> surfaces, const Grid& grid,
              Progress& progress) {
  MeshCounts counts;
  for (const Mesh& mesh : surfaces) counts = counts + mesh.counts();
  if (counts.vertices > std::numeric_limits<std::uint32_t>::max()) {
    throw LimitError(fmt::format("{} vertices are too many for one PLY file; write fewer surfaces",
                                 formatCount(counts.vertices)));
  }
  file.write(headerFor(counts, grid));

  const auto total = static_cast<double>(counts.vertices + counts.triangles);
  std::uint64_t done = 0;
  HostArray<char> chunk{kRecordsPerChunk * kVertexSize, "writing the mesh"};
  const auto writeRecords = [&](const auto& items, std::size_t recordSize, const auto& encode) {
    for (std::size_t first = 0; first < items.size(); first += kRecordsPerChunk) {
      const std::size_t count = std::min(items.size() - first, kRecordsPerChunk);
      for (std::size_t i = 0; i < count; ++i) encode(items[first + i], &chunk[i * recordSize]);
      file.write({chunk.data(), count * recordSize});
      done += count;
      progress.advance(static_cast<double>(done) / total);
    }
  };

  const WorldMapping world{grid.indexToWorld};
  for (const Mesh& mesh : surfaces) {
    writeRecords(mesh.vertices, kVertexSize, [world](const Vertex& vertex, char* record) {
      const glm::vec3 fields[] = {world.position(vertex), world.normal(vertex)};
      std::memcpy(record, fields, kVertexSize);
    });
  }
  std::uint32_t firstVertex = 0;
  for (const Mesh& mesh : surfaces) {
    writeRecords(mesh.triangles, kFaceSize, [=](const Triangle& triangle, char* record) {
      Triangle face = world.triangle(triangle);
      for (std::uint32_t& corner : face.corners) corner += firstVertex;
      record[0] = 3;
      std::memcpy(record + 1, &face, sizeof face);
    });
    firstVertex += static_cast<std::uint32_t>(mesh.vertices.size());
  }
}

}  // namespace isoscope::io
