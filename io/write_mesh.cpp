#include "io/write_mesh.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/ply.hpp"
#include "io/world_mesh.hpp"

namespace isoscope {
namespace {

struct Writer {
  std::string_view extension;
  void (*write)(io::OutputFile&, std::span<const Mesh>, const Grid&, Progress&);
};

constexpr Writer kWriters[] = {{".ply", io::writePly}};

const Writer& writerFor(const std::filesystem::path& path) {
  const std::string extension = toLower(path.extension().string());
  std::string known;
  for (const Writer& writer : kWriters) {
    if (writer.extension == extension) return writer;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", writer.extension);
  }
  throw UsageError(fmt::format("{}: meshes are not written in this format; end the name with {}",
                               printable(path.string()), known));
}

}  // namespace

void writeMesh(const std::filesystem::path& path, std::span<const Mesh> surfaces, const Grid& grid,
               Progress& progress) {
  const Writer& writer = writerFor(path);
  progress.begin("Writing");
  io::OutputFile file{path};
  writer.write(file, surfaces, grid, progress);
  const std::uint64_t collapsed = io::countCollapsedTriangles(surfaces, grid, progress);
  file.commit();
  if (collapsed > 0) {
    progress.warn(fmt::format(
        "{}: the mesh lies so far from the origin that float positions collapse {} of its "
        "triangles; move the volume's origin closer",
        printable(path.string()), formatCount(collapsed)));
  }
}

void checkMeshFormat(const std::filesystem::path& path) { writerFor(path); }

}  // namespace isoscope
