#include "io/dicom/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "core/error.hpp"
#include "io/in_parallel.hpp"
#include "io/input_file.hpp"

namespace isoscope::io::dicom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 500'000;
constexpr int kDeepestFileId = 8;

// Visits folders breadth first, each once, and never one that is above the first.
class FolderWalk {
 public:
  FolderWalk(const fs::path& root, std::size_t mostEntries, const Progress& progress)
      : progress_(progress), entriesLeft_(mostEntries), waiting_{root} {
    std::error_code ignored;
    fs::path above = fs::canonical(root, ignored);
    while (seen_.insert(above).second) above = above.parent_path();
  }

  bool done() const { return waiting_.empty() || exhausted(); }
  bool exhausted() const { return entriesLeft_ == 0; }
  int unreadableFolders() const { return unreadable_; }

  /// The regular files of the next folder that are not hidden, with 9 before 10.
  std::vector<fs::path> nextFiles() {
    std::vector<fs::path> files;
    std::set<fs::path> folders;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry{waiting_.front(), error};
         !error && entry != fs::directory_iterator{} && !exhausted(); entry.increment(error)) {
      progress_.throwIfCancelled();
      --entriesLeft_;
      if (entry->path().filename().native().starts_with('.')) continue;
      if (entry->is_regular_file(ignored)) files.push_back(entry->path());
      if (entry->is_directory(ignored)) folders.insert(entry->path());
    }
    if (error) ++unreadable_;
    waiting_.pop_front();
    for (const fs::path& folder : folders) {
      if (seen_.insert(fs::canonical(folder, ignored)).second) waiting_.push_back(folder);
    }
    std::ranges::sort(files, {}, [](const fs::path& file) {
      return std::pair{file.native().size(), std::string_view{file.native()}};
    });
    return files;
  }

 private:
  const Progress& progress_;
  std::size_t entriesLeft_;
  std::deque<fs::path> waiting_;
  std::set<fs::path> seen_;
  int unreadable_ = 0;
};

bool isDicomFile(const fs::path& path, const Progress& progress) {
  try {
    return startsLikeDicom(openDecompressed(path, progress)->peek(kRecognisedWithin));
  } catch (const InputError&) {
    return false;
  }
}

bool hasDirectory(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / "DICOMDIR", ignored) ||
         fs::is_regular_file(folder / "dicomdir", ignored);
}

bool mentions(const fs::path& path, std::string_view text, const Progress& progress) {
  constexpr std::size_t kStep = 1 << 15;
  try {
    const Stream stream = openFile(path, progress);
    do {
      if (stream->peek(kStep + text.size()).find(text) != std::string_view::npos) return true;
    } while (stream->skip(kStep) == kStep);
    return false;
  } catch (const InputError&) {
    return false;
  }
}

std::optional<fs::path> findDisc(const ImageFile& image, const Progress& progress) {
  fs::path folder = image.path.parent_path();
  for (int level = 0; level < kDeepestFileId && !image.seriesUid.empty(); ++level) {
    for (const char* name : {"DICOMDIR", "dicomdir"}) {
      if (mentions(folder / name, image.seriesUid, progress)) return folder;
    }
    folder = folder.parent_path();
  }
  return std::nullopt;
}

std::vector<fs::path> listFiles(const fs::path& root, bool withSubFolders, const ReadJob& job) {
  FolderWalk walk{root, kMostEntries, job.progress};
  std::vector<fs::path> paths;
  do {
    std::ranges::move(walk.nextFiles(), std::back_inserter(paths));
  } while (withSubFolders && !walk.done());
  if (walk.exhausted()) {
    throw LimitError(
        fmt::format("there are {} files or more; put the series in a folder of its own",
                    formatCount(kMostEntries)));
  }
  if (walk.unreadableFolders() > 0) {
    job.warn("a folder cannot be listed, so images may be missing; check its permissions");
  }
  return paths;
}

}  // namespace

bool isPicture(const fs::path& path) {
  const std::string extension = formatExtension(path);
  return extension == ".png" || extension == ".tif" || extension == ".tiff";
}

Glance glanceAt(const fs::path& folder, bool withSubFolders, const Progress& progress) {
  constexpr std::size_t kMostListed = 50'000;
  constexpr std::size_t kProbesInFolder = 64;
  constexpr std::size_t kPicturesOfStack = 10;
  int probesLeft = 2000;
  // An estimate from a sample, which stops at `enough`.
  const auto countDicom = [&](const std::vector<fs::path>& files, std::size_t enough) {
    const std::size_t step = 1 + files.size() / kProbesInFolder;
    std::size_t found = 0;
    for (std::size_t at = 0; at < files.size() && found < enough; at += step, --probesLeft) {
      if (isDicomFile(files[at], progress)) found += step;
    }
    return found;
  };

  FolderWalk walk{folder, kMostListed, progress};
  std::vector<fs::path> files = walk.nextFiles();
  const auto picture = std::ranges::find_if(files, isPicture);
  Glance glance;
  if (picture != files.end() && !isDicomFile(*picture, progress)) {
    glance.pictures = std::erase_if(files, isPicture);
  }
  const bool isDisc = hasDirectory(folder);
  const std::size_t found = countDicom(files, glance.pictures + 1);
  glance.picturesPrevail =
      !isDisc && glance.pictures >= kPicturesOfStack && glance.pictures > found;
  glance.hasDicom = isDisc || found > 0;
  while (withSubFolders && !glance.hasDicom && !walk.done() && probesLeft > 0) {
    glance.hasDicom = countDicom(walk.nextFiles(), 1) > 0;
  }
  return glance;
}

bool liesWithDicom(const fs::path& path, const Progress& progress) {
  std::error_code ignored;
  fs::path folder = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  const bool isFolder = fs::is_directory(folder, ignored);
  if (!isFolder) folder = folder.parent_path();
  if (glanceAt(folder, isFolder, progress).hasDicom) return true;
  for (int level = 0; level < kDeepestFileId; ++level) {
    folder = folder.parent_path();
    if (hasDirectory(folder)) return true;
  }
  return false;
}

Collection collectFiles(const fs::path& path, const ReadJob& job) {
  Collection collection;
  fs::path root = path;
  std::optional<fs::path> named;
  bool withSubFolders = true;
  if (std::error_code ignored; !fs::is_directory(path, ignored)) {
    root = fs::canonical(fs::absolute(path, ignored).parent_path(), ignored);
    const ImageFile file = examineFile(root / path.filename(), job.progress);
    if (file.kind != FileKind::Directory) {
      if (file.kind != FileKind::Image || !file.fault.empty()) return {{file}, 0};
      const std::optional<fs::path> disc = findDisc(file, job.progress);
      withSubFolders = disc.has_value();
      root = disc.value_or(root);
      named = file.path;
    }
  }

  std::vector<fs::path> paths = listFiles(root, withSubFolders, job);
  if (named) {
    collection.named = std::ranges::find(paths, *named) - paths.begin();
    if (collection.named == paths.size()) paths.push_back(*named);
  }
  collection.files.resize(paths.size());
  inParallel(paths.size(), 8, job.progress, [&] {
    return [&](std::size_t at) { collection.files[at] = examineFile(paths[at], job.progress); };
  });
  return collection;
}

}  // namespace isoscope::io::dicom
