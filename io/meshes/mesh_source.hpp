#pragma once

#include <filesystem>

#include "core/progress.hpp"
#include "io/byte_stream.hpp"

namespace isoscope::io {

inline constexpr std::string_view kDamagedMesh =
    "the file is damaged or cut short, so export or copy it again";

/// A mesh file, decompressed if need be, and the progress through it.
class MeshSource {
 public:
  MeshSource(const std::filesystem::path& path, Progress& progress);

  ByteStream& stream() { return *stream_; }
  Progress& progress() { return progress_; }
  /// Reports how far the stream has come. Throws Cancelled.
  void report();
  /// Adds the path.
  void warn(std::string_view message);

 private:
  std::string title_;
  Progress& progress_;
  Stream stream_;
  /// At the bottom of `stream_`.
  const ByteStream* file_;
  std::uint64_t fileSize_;
};

}  // namespace isoscope::io
