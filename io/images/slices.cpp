#include "io/images/slices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "io/images/slice_names.hpp"
#include "io/images/tiff.hpp"
#include "io/images/tiff_stacks.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {
namespace {

std::filesystem::path folderOf(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

// In natural order, without folders and hidden files. A broken link stays, to be reported.
std::vector<SliceName> namesInFolder(const std::filesystem::path& folder,
                                     const Progress& progress) {
  std::vector<SliceName> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}; !error && entry != end(entry);
       entry.increment(error)) {
    progress.throwIfCancelled();
    std::string name = entry->path().filename().string();
    if (std::error_code ignored; name.starts_with('.') || entry->is_directory(ignored)) continue;
    names.emplace_back(std::move(name));
  }
  std::ranges::sort(names, std::less{});
  return names;
}

bool isImageOrNamedSo(const std::filesystem::path& path, const Progress& progress) {
  const std::string extension = formatExtension(path);
  if (extension == ".tif" || extension == ".tiff" || extension == ".png") return true;
  try {
    const Stream stream = openDecompressed(path, progress);
    return startsLikeTiff(stream->peek(8)) || startsLikePng(stream->peek(8));
  } catch (const InputError&) {
    return false;
  }
}

// Whether it is one slice that was split from a stack, and still has the stack's description.
bool isSplitOff(ImageFile& file, const FileStacks& found) {
  const Page& page = file.turnTo(0);
  const ImageStack& stack = found.stacks[0];
  return file.pageCount() == 1 && page.fault.empty() && found.stacks.size() == 1 &&
         stack.planeCount() > 1 && found.companions.empty() &&
         (isOmeDescription(page.description) || (page.roomForPlanes == 1 && !stack.fault.empty()));
}

// Files of one plane that have the same pattern of name, size and type.
struct SliceGroup {
  std::vector<SliceName> names;
  std::vector<Calibration> calibrations;
  std::vector<std::string> warnings;
  // For each file, the stack that it was split from, or null.
  std::vector<std::shared_ptr<const ImageStack>> wholes;
};

// `places` are in the order of the pages that `whole` had. Returns them by plane, or as they are if
// its description does not give each page a plane.
std::vector<PlanePlace> inOrderOf(const ImageStack& whole, const std::vector<PlanePlace>& places) {
  std::vector<PlanePlace> ordered;
  try {
    while (ordered.size() < places.size()) {
      const PlanePlace before = whole.place(ordered.size());
      if (before.page + before.planesLater >= places.size()) return places;
      ordered.push_back(places[before.page + before.planesLater]);
    }
  } catch (const InputError&) {
    return places;
  }
  return ordered;
}

// Names that tell channels or frames apart know the order of the files better than a description.
void arrangeAs(const ImageStack& whole, ImageStack& stack, std::vector<PlanePlace>& places) {
  if (whole.planeCount() != stack.planeCount()) {
    stack.warnings.push_back(fmt::format(
        "its slices describe a stack of {} planes, but {} were found and stacked by name",
        formatCount(whole.planeCount()), formatCount(stack.planeCount())));
  } else if (stack.planeCount(AxisRole::Space) == stack.planeCount()) {
    stack.axes = whole.axes;
    places = inOrderOf(whole, places);
  }
}

class FolderSurvey {
 public:
  FolderSurvey(std::filesystem::path folder, const ReadJob& job)
      : folder_(std::move(folder)), job_(job) {}

  void add(const SliceName& name) {
    const std::filesystem::path path = folder_ / name.name;
    if (inOmeSets_.contains(path) || !isImageOrNamedSo(path, job_.progress)) return;
    try {
      addImage(name, path);
    } catch (const InputError& error) {
      faults_.emplace(name.pattern, name.name + " " + error.what());
    }
  }

  bool isEmpty() const { return groups_.empty(); }

  std::vector<ImageStack> takeStacks() {
    for (const auto& [key, group] : groups_) {
      for (const SliceSet& set : arrangeSlices(group.names)) {
        stacks_.push_back(stackOfSlices(key.second, group, set));
      }
    }
    if (stacks_.empty()) {
      throw InputError(faults_.empty() ? "has no TIFF or PNG slices; open a file in it"
                                       : faults_.begin()->second);
    }
    for (const auto& [key, group] : groups_) faults_.erase(key.first);
    for (const auto& [pattern, fault] : faults_) job_.warn("left out a file: " + fault);
    return std::move(stacks_);
  }

 private:
  void addImage(const SliceName& name, const std::filesystem::path& path) {
    const std::unique_ptr<ImageFile> file = openImageFile(path, job_.progress);
    // The same OME-XML in thousands of slices may take megabytes, so it is parsed once.
    if (lastWhole_ && file->pageCount() == 1 && file->turnTo(0).description == lastXml_) {
      addSlice(name, file->turnTo(0).format, *lastWhole_, lastWhole_);
      return;
    }
    FileStacks found = findStacks(*file, path, job_.progress);
    const ImageStack& first = found.stacks[0];
    if (isSplitOff(*file, found)) {
      const Page& page = file->turnTo(0);
      const auto whole = std::make_shared<const ImageStack>(first);
      if (isOmeDescription(page.description)) {
        lastXml_ = page.description;
        lastWhole_ = whole;
      }
      addSlice(name, page.format, first, whole);
      return;
    }
    if (found.stacks.size() == 1 && first.planeCount() == 1) {
      const std::size_t page = first.place(0).page;
      addSlice(name, file->turnTo(page).format, first, nullptr);
      if (page > 0) pages_[path] = page;
      return;
    }
    inOmeSets_.merge(found.companions);
    for (ImageStack& stack : found.stacks) {
      stack.description = name.name + (found.stacks.size() > 1 ? ": " + stack.description : "");
      if (!stack.fault.empty()) stack.fault = name.name + " " + stack.fault;
      stacks_.push_back(std::move(stack));
    }
  }

  void addSlice(const SliceName& name, const PixelFormat& format, const ImageStack& described,
                std::shared_ptr<const ImageStack> whole) {
    SliceGroup& group =
        groups_[{name.pattern, {format.width, format.height, format.bits, format.kind}}];
    group.names.push_back(name);
    group.calibrations.push_back(described.calibration);
    group.wholes.push_back(std::move(whole));
    if (group.names.size() == 1) group.warnings = described.warnings;
  }

  ImageStack stackOfSlices(const PixelFormat& format, const SliceGroup& group,
                           const SliceSet& set) const {
    ImageStack stack{
        .description = group.names[set.files[0]].name,
        .width = format.width,
        .height = format.height,
        .axes = {{set.slices}, {set.channels, AxisRole::Channel}, {set.frames, AxisRole::Frame}},
        .calibration = group.calibrations[set.files[0]],
        .warnings = group.warnings,
        .fault = set.fault};
    if (set.files.size() > 1) stack.description += " to " + group.names[set.files.back()].name;
    if (!set.warning.empty()) stack.warnings.push_back(set.warning);
    // Without a damaged slice, the stack would be wrong.
    if (const auto fault = faults_.find(group.names[0].pattern); fault != faults_.end()) {
      stack.fault = fault->second;
    }
    std::vector<PlanePlace> places;
    for (const std::size_t file : set.files) {
      const std::filesystem::path path = folder_ / group.names[file].name;
      places.push_back({path, pages_.contains(path) ? pages_.at(path) : 0});
      const ValueScale& scale = group.calibrations[file].scale;
      if (scale.slope != stack.calibration.scale.slope ||
          scale.intercept != stack.calibration.scale.intercept) {
        stack.fault = group.names[file].name +
                      " has another calibration of values than the first slice; convert the "
                      "slices to 32-bit in ImageJ";
      }
    }
    if (const auto& whole = group.wholes[set.files[0]]) arrangeAs(*whole, stack, places);
    stack.place = [places = std::move(places)](std::uint64_t plane) { return places[plane]; };
    return stack;
  }

  std::filesystem::path folder_;
  const ReadJob& job_;
  std::vector<ImageStack> stacks_;
  std::map<std::pair<std::string, PixelFormat>, SliceGroup> groups_;
  // The first for each pattern of name.
  std::map<std::string, std::string> faults_;
  // Of slices that come after a thumbnail.
  std::map<std::filesystem::path, std::size_t> pages_;
  std::set<std::filesystem::path> inOmeSets_;
  // Of the last slice that was split from an OME stack.
  std::string lastXml_;
  std::shared_ptr<const ImageStack> lastWhole_;
};

}  // namespace

bool isSlices(std::string_view head, const ReadJob& /*job*/) { return startsLikePng(head); }

bool isSlicesFolder(const ReadJob& job) {
  return std::ranges::any_of(namesInFolder(job.path, job.progress), [&](const SliceName& name) {
    return isImageOrNamedSo(job.path / name.name, job.progress);
  });
}

Volume readSlices(const ReadJob& job) {
  if (std::error_code ignored; !std::filesystem::is_directory(job.path, ignored)) {
    return readTiff(job);  // which takes PNG as a file of one page
  }
  job.progress.begin("Finding the slices");
  const std::vector<SliceName> names = namesInFolder(job.path, job.progress);
  FolderSurvey survey{job.path, job};
  for (std::size_t i = 0; i < names.size(); ++i) {
    survey.add(names[i]);
    job.progress.advance(static_cast<double>(i + 1) / static_cast<double>(names.size()));
  }
  job.progress.begin("Reading");
  const std::vector<ImageStack> stacks = survey.takeStacks();
  if (stacks.size() == 1 && stacks[0].planeCount() == 1) {
    job.warn("has only one slice, " + stacks[0].description + "; open any other file by its name");
  }
  return readStacks(stacks, nullptr, job);
}

std::optional<ImageStack> rejoinSplitStack(ImageFile& file, const FileStacks& found,
                                           const ReadJob& job) {
  if (!isSplitOff(file, found)) return std::nullopt;
  const SliceName own{job.path.filename().string()};
  FolderSurvey survey{job.path.parent_path(), job};
  for (const SliceName& name : namesInFolder(folderOf(job.path), job.progress)) {
    if (name.pattern == own.pattern) survey.add(name);
  }
  if (survey.isEmpty()) return std::nullopt;
  const std::int64_t planes = found.stacks[0].planeCount();
  for (ImageStack& stack : survey.takeStacks()) {
    if (!stack.fault.empty() || stack.planeCount() != planes) continue;
    std::set<std::filesystem::path> names;
    for (std::int64_t i = 0; i < planes; ++i) {
      if (!names.insert(stack.place(i).file.filename()).second) break;
    }
    if (std::ssize(names) == planes && names.contains(own.name)) return std::move(stack);
  }
  return std::nullopt;
}

void warnOfSiblingSlices(const ReadJob& job) {
  const SliceName own{job.path.filename().string()};
  if (own.numbers.empty()) return;
  const std::filesystem::path folder = folderOf(job.path);
  const auto count =
      std::ranges::count(namesInFolder(folder, job.progress), own.pattern, &SliceName::pattern);
  if (count < 2) return;
  job.warn(fmt::format("is one slice of {} numbered files; to stack them, open the folder \"{}\"",
                       formatCount(count), folder.string()));
}

}  // namespace isoscope::io
