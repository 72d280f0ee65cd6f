#include "io/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/compressed_stream.hpp"
#include "io/file_descriptor.hpp"

namespace isoscope::io {
namespace {

class FileStream final : public ByteStream {
 public:
  // Without O_NONBLOCK, opening a FIFO would wait for a writer.
  FileStream(const std::filesystem::path& path, const Progress& progress)
      : ByteStream(progress), file_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status{};
    if (!file_.isOpen() || fstat(file_.get(), &status) != 0) {
      const std::string remedy = errno == EACCES ? "check its permissions" : "check the path";
      throw InputError("cannot be opened: " + systemError() + "; " + remedy);
    }
    if (S_ISDIR(status.st_mode)) throw InputError("is a folder; name a volume file in it");
    if (!S_ISREG(status.st_mode)) {
      throw InputError("is a pipe or a device; save its contents to a file first");
    }
    size_ = status.st_size;
  }

 protected:
  Extent extent() const override { return {size_, true}; }

  std::size_t produce(std::span<char> out) override {
    while (true) {
      const ssize_t count = pread(file_.get(), out.data(), std::min(out.size(), size_ - offset_),
                                  static_cast<off_t>(offset_));
      if (count >= 0) {
        offset_ += count;
        return count;
      }
      if (errno != EINTR) throw InputError("cannot be read: " + systemError() + "; check the disk");
    }
  }

  std::uint64_t seekAhead(std::uint64_t count) override {
    count = std::min(count, size_ - offset_);
    offset_ += count;
    return count;
  }

 private:
  FileDescriptor file_;
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
};

}  // namespace

Stream openFile(const std::filesystem::path& path, const Progress& progress) {
  return std::make_unique<FileStream>(path, progress);
}

Stream openDecompressed(const std::filesystem::path& path, const Progress& progress,
                        std::optional<std::uint64_t> plainSize) {
  Stream file = openFile(path, progress);
  if (file->remaining().bytes == plainSize && withoutCompressionSuffix(path) == path) return file;
  if (startsWithGzip(*file)) return decodeGzip(std::move(file));
  if (startsWithBzip2(*file)) return decodeBzip2(std::move(file));
  return file;
}

std::filesystem::path withoutCompressionSuffix(const std::filesystem::path& path) {
  const std::string suffix = toLower(path.extension().string());
  return suffix == ".gz" || suffix == ".bz2" ? path.parent_path() / path.stem() : path;
}

std::string formatExtension(const std::filesystem::path& path) {
  return toLower(withoutCompressionSuffix(path).extension().string());
}

bool isPresent(const std::filesystem::path& path) { return access(path.c_str(), F_OK) == 0; }

}  // namespace isoscope::io
