#include "io/images/seekable_file.hpp"

#include <fcntl.h>

#include <cstdlib>

#include "core/error.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {
namespace {

FileDescriptor unpack(ByteStream& stream) {
  // Unlike /tmp, /var/tmp is seldom held in memory.
  const char* chosen = std::getenv("TMPDIR");
  const char* usual = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
  const std::string folder = chosen != nullptr && *chosen != 0 ? chosen : usual;
  const auto failure = [&] {
    return LimitError("cannot be unpacked into " + folder + ": " + systemError() +
                      "; unpack it first, or set TMPDIR");
  };
  std::string name = folder + "/isoscope-XXXXXX";
  FileDescriptor file{mkostemp(name.data(), O_CLOEXEC)};
  if (!file.isOpen()) throw failure();
  unlink(name.c_str());
  for (std::string_view ahead = stream.peek(1); !ahead.empty(); ahead = stream.peek(1)) {
    const ssize_t written = write(file.get(), ahead.data(), ahead.size());
    if (written >= 0) {
      stream.skip(written);
    } else if (errno != EINTR) {
      throw failure();
    }
  }
  return file;
}

}  // namespace

SeekableFile::SeekableFile(const std::filesystem::path& path, const Progress& progress) {
  const Stream stream = openDecompressed(path, progress);
  if (const Extent extent = stream->remaining(); extent.exact) {
    file_ = FileDescriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    if (!file_.isOpen()) throw InputError("cannot be opened: " + systemError() + "; try again");
    size_ = extent.bytes;
  } else {
    file_ = unpack(*stream);
    size_ = stream->position();
  }
}

std::size_t SeekableFile::read(std::uint64_t offset, void* out, std::size_t count) const noexcept {
  std::size_t done = 0;
  while (done < count && offset < size_) {
    const ssize_t step = pread(file_.get(), static_cast<char*>(out) + done, count - done,
                               static_cast<off_t>(offset + done));
    if (step > 0) {
      done += step;
    } else if (step == 0 || errno != EINTR) {
      break;
    }
  }
  return done;
}

}  // namespace isoscope::io
