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

// Files of one plane that have the same pattern of name, size and type.
struct SliceGroup {
  std::vector<SliceName> names;
  std::vector<Calibration> calibrations;
  std::vector<std::string> warnings;
};

class FolderSurvey {
 public:
  explicit FolderSurvey(const ReadJob& job) : job_(job) {}

  void add(const SliceName& name) {
    const std::filesystem::path path = job_.path / name.name;
    if (inOmeSets_.contains(path) || !isImageOrNamedSo(path, job_.progress)) return;
    try {
      addImage(name, path);
    } catch (const InputError& error) {
      faults_.emplace(name.pattern, name.name + " " + error.what());
    }
  }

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
    FileStacks found = findStacks(*file, path, job_.progress);
    const Page& page = file->turnTo(0);
    ImageStack& first = found.stacks[0];
    // A slice that was split from a stack may still have the stack's description.
    const bool splitOff = file->pageCount() == 1 && page.roomForPlanes == 1 && page.fault.empty() &&
                          !first.fault.empty();
    if (found.stacks.size() == 1 && (first.planeCount() == 1 || splitOff)) {
      const PixelFormat& format = file->turnTo(first.place(0).page).format;
      SliceGroup& group =
          groups_[{name.pattern, {format.width, format.height, format.bits, format.kind}}];
      group.names.push_back(name);
      group.calibrations.push_back(first.calibration);
      if (group.names.size() == 1) group.warnings = first.warnings;
      if (splitOff && group.names.size() == 1) {
        group.warnings.push_back(name.name + " describes a stack, but holds only one slice");
      }
      if (const std::size_t number = first.place(0).page; number > 0) pages_[path] = number;
      return;
    }
    inOmeSets_.merge(found.companions);
    for (ImageStack& stack : found.stacks) {
      stack.description = name.name + (found.stacks.size() > 1 ? ": " + stack.description : "");
      if (!stack.fault.empty()) stack.fault = name.name + " " + stack.fault;
      stacks_.push_back(std::move(stack));
    }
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
      const std::filesystem::path path = job_.path / group.names[file].name;
      places.push_back({path, pages_.contains(path) ? pages_.at(path) : 0});
      const ValueScale& scale = group.calibrations[file].scale;
      if (scale.slope != stack.calibration.scale.slope ||
          scale.intercept != stack.calibration.scale.intercept) {
        stack.fault = group.names[file].name +
                      " has another calibration of values than the first slice; convert the "
                      "slices to 32-bit in ImageJ";
      }
    }
    stack.place = [places = std::move(places)](std::uint64_t plane) { return places[plane]; };
    return stack;
  }

  const ReadJob& job_;
  std::vector<ImageStack> stacks_;
  std::map<std::pair<std::string, PixelFormat>, SliceGroup> groups_;
  // The first for each pattern of name.
  std::map<std::string, std::string> faults_;
  // Of slices that come after a thumbnail.
  std::map<std::filesystem::path, std::size_t> pages_;
  std::set<std::filesystem::path> inOmeSets_;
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
  FolderSurvey survey{job};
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

void warnOfSiblingSlices(const ReadJob& job) {
  const SliceName own{job.path.filename().string()};
  if (own.numbers.empty()) return;
  const std::filesystem::path folder = job.path.has_parent_path() ? job.path.parent_path() : ".";
  const auto count =
      std::ranges::count(namesInFolder(folder, job.progress), own.pattern, &SliceName::pattern);
  if (count < 2) return;
  job.warn(fmt::format("is one slice of {} numbered files; to stack them, open the folder \"{}\"",
                       formatCount(count), folder.string()));
}

}  // namespace isoscope::io
