#pragma once

#include <cstdint>
#include <filesystem>

#include "core/progress.hpp"
#include "io/file_descriptor.hpp"

namespace isoscope::io {

/// A file's bytes, in any order and from any thread. One compressed with gzip or bzip2 is unpacked
/// into a nameless temporary file, which spares holding it beside the volume.
class SeekableFile {
 public:
  SeekableFile(const std::filesystem::path& path, const Progress& progress);

  std::uint64_t size() const { return size_; }
  /// Returns how many bytes there were. It is called from C, so it never throws.
  std::size_t read(std::uint64_t offset, void* out, std::size_t count) const noexcept;

 private:
  FileDescriptor file_;
  std::uint64_t size_ = 0;
};

}  // namespace isoscope::io
