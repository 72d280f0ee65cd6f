#include "io/picked_files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {
namespace {

enum class PickedKind { Slice, Dicom, Other };

std::string bytesOfPicked(const std::filesystem::path& path, std::uint64_t place,
                          std::size_t count) {
  const Progress progress;
  const Stream stream = openFile(path, progress);
  stream->skip(place);
  return std::string{stream->peek(count).substr(0, count)};
}

// Whether no directory follows the first.
bool isOnePageTiff(const std::filesystem::path& path, bool isBigEndian) {
  const auto numberAt = [&](std::uint64_t place, std::size_t size) {
    std::string bytes = bytesOfPicked(path, place, size);
    if (!isBigEndian) std::ranges::reverse(bytes);
    std::uint64_t number = 0;
    for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
    return number;
  };
  const bool isBigTiff = numberAt(2, 2) == 43;
  const std::size_t linkSize = isBigTiff ? 8 : 4;
  const std::size_t countSize = isBigTiff ? 8 : 2;
  const std::size_t entrySize = isBigTiff ? 20 : 12;
  const std::uint64_t first = numberAt(linkSize, linkSize);
  return numberAt(first + countSize + numberAt(first, countSize) * entrySize, linkSize) == 0;
}

PickedKind kindOfPicked(const std::filesystem::path& path) try {
  const std::string head = bytesOfPicked(path, 0, 132);
  const std::string extension = formatExtension(path);
  if (head.ends_with("DICM") || extension == ".dcm") return PickedKind::Dicom;
  if (head.starts_with("\x89PNG")) return PickedKind::Slice;
  const bool isTiff = head.starts_with("II*") || head.starts_with("II+") ||
                      head.starts_with(std::string_view{"MM\0", 3});
  return isTiff && isOnePageTiff(path, head[0] == 'M') ? PickedKind::Slice : PickedKind::Other;
} catch (const InputError&) {
  return PickedKind::Other;
}

}  // namespace

PickedVolume volumeAmong(std::span<const std::filesystem::path> paths) {
  const std::filesystem::path& first = paths.front();
  if (paths.size() == 1) return {first};
  // Selecting all of a folder takes in strays, such as Thumbs.db, which sort to either end.
  const std::filesystem::path& middle = paths[paths.size() / 2];
  const PickedKind kind = kindOfPicked(middle);
  const bool startsAlike = kindOfPicked(first) == kind;
  const bool shareFolder = std::ranges::all_of(
      paths, [&](const auto& path) { return path.parent_path() == first.parent_path(); });
  if (kind == PickedKind::Other || !shareFolder || (!startsAlike && paths.size() < 4)) {
    return {first, true};
  }
  if (kind == PickedKind::Dicom) return {middle};
  return {first.has_parent_path() ? first.parent_path() : "."};
}

}  // namespace isoscope::io
