#include "io/raw_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/grid.hpp"
#include "io/input_file.hpp"
#include "io/stored_type.hpp"

namespace isoscope::io {
namespace {

std::string decodeWhole(ByteStream& stream) {
  constexpr std::size_t kMostDecoded = 512 << 20;
  constexpr std::size_t kDecodingStep = 1 << 20;
  std::string bytes;
  for (std::size_t size = 0; size <= kMostDecoded; size = bytes.size()) {
    bytes.resize(size + kDecodingStep);
    const std::size_t found = stream.read({bytes.data() + size, kDecodingStep});
    bytes.resize(size + found);
    if (found < kDecodingStep) return bytes;
  }
  throw LimitError("is too large to look into while it is compressed; decompress it");
}

}  // namespace

std::uint64_t RawLayout::fileSize() const {
  return offset + static_cast<std::uint64_t>(countOf(dims)) * bytesPerSample(type);
}

std::string RawLayout::flags() const {
  std::string text = fmt::format("--dims {} --dtype {}", formatDims(dims), nameOf(type));
  if (byteOrder == ByteOrder::Big) text += " --endian big";
  if (offset > 0) text += fmt::format(" --offset {}", offset);
  return text;
}

RawFile::RawFile(const std::filesystem::path& path, const Progress& progress) {
  try {
    if (const Stream stream = openDecompressed(path, progress); !stream->remaining().exact) {
      decoded_ = decodeWhole(*stream);
      size_ = decoded_.size();
      return;
    }
  } catch (const InputError&) {
    // Bare samples may start like gzip by chance.
    if (withoutCompressionSuffix(path) != path) throw;
  }
  size_ = openFile(path, progress)->remaining().bytes;
  file_ = FileDescriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  if (!file_.isOpen()) throw InputError("cannot be opened: " + systemError() + "; check the path");
}

std::string RawFile::bytes(std::uint64_t place, std::size_t count) const {
  if (place >= size_) return {};
  if (!file_.isOpen()) return decoded_.substr(place, count);
  std::string found(std::min(count, size_ - place), 0);
  std::size_t done = 0;
  while (done < found.size()) {
    const ssize_t step = pread(file_.get(), found.data() + done, found.size() - done,
                               static_cast<off_t>(place + done));
    if (step == 0) break;
    if (step > 0) {
      done += step;
    } else if (errno != EINTR) {
      throw InputError("cannot be read: " + systemError() + "; check the disk");
    }
  }
  found.resize(done);
  return found;
}

std::vector<float> RawFile::samples(std::uint64_t place, std::size_t count, SampleType type,
                                    ByteOrder order) const {
  std::string stored = bytes(place, count * bytesPerSample(type));
  std::vector<float> values(stored.size() / bytesPerSample(type));
  visitSampleType(type, [&](auto sample) {
    char* next = stored.data();
    for (float& value : values) {
      if (order != kNativeOrder) std::reverse(next, next + sizeof sample);
      std::memcpy(&sample, next, sizeof sample);
      value = static_cast<float>(sample);
      next += sizeof sample;
    }
  });
  return values;
}

}  // namespace isoscope::io
