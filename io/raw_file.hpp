#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "io/file_descriptor.hpp"
#include "io/read_options.hpp"

namespace isoscope::io {

/// How the samples of a raw file lie in it.
struct RawLayout {
  glm::ivec3 dims{1};
  SampleType type = SampleType::UInt8;
  ByteOrder byteOrder = ByteOrder::Little;
  std::uint64_t offset = 0;

  bool operator==(const RawLayout&) const = default;

  /// Of the file that it describes, with the offset.
  std::uint64_t fileSize() const;
  /// "--dims 64x64x93 --dtype int16 --endian big", without what is the default.
  std::string flags() const;
};

/// A raw file, for looking at small parts of it from any thread.
class RawFile {
 public:
  /// A compressed file has no parts to pick, so it is decoded into memory. Throws InputError, or
  /// LimitError if that would take more than 512 MiB.
  RawFile(const std::filesystem::path& path, const Progress& progress);

  std::uint64_t size() const { return size_; }
  /// These give less than `count` at the end of the file.
  std::string bytes(std::uint64_t place, std::size_t count) const;
  std::vector<float> samples(std::uint64_t place, std::size_t count, SampleType type,
                             ByteOrder order) const;

 private:
  FileDescriptor file_;  // unless it is decoded
  std::string decoded_;
  std::uint64_t size_ = 0;
};

}  // namespace isoscope::io
