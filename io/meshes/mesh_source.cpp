#include "io/meshes/mesh_source.hpp"

#include "core/text.hpp"
#include "io/compressed_stream.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {

MeshSource::MeshSource(const std::filesystem::path& path, Progress& progress)
    : title_(printable(path.string())),
      progress_(progress),
      stream_(openFile(path, progress)),
      file_(stream_.get()),
      fileSize_(file_->remaining().bytes) {
  if (startsWithGzip(*stream_)) {
    stream_ = decodeGzip(std::move(stream_));
  } else if (startsWithBzip2(*stream_)) {
    stream_ = decodeBzip2(std::move(stream_));
  }
}

void MeshSource::report() {
  progress_.advance(static_cast<double>(file_->position()) / static_cast<double>(fileSize_));
}

void MeshSource::warn(std::string_view message) {
  progress_.warn(title_ + ": " + std::string{message});
}

}  // namespace isoscope::io
