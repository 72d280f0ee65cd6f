#include "io/dicom/series.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <set>
#include <tuple>

#include "io/input_file.hpp"

namespace isoscope::io::dicom {
namespace {

// Headers round these numbers, and not always alike in all slices.
bool lieAlike(const Slice& a, const Slice& b) {
  constexpr double kTolerance = 1e-3;
  const auto differ = [](double x, double y) { return std::abs(x - y) > kTolerance * std::abs(x); };
  return glm::distance(a.alongRow, b.alongRow) < kTolerance &&
         glm::distance(a.alongColumn, b.alongColumn) < kTolerance &&
         !differ(a.spacing.x, b.spacing.x) && !differ(a.spacing.y, b.spacing.y);
}

// Some anonymisers give each file a series UID of its own, which makes it `alone`.
auto seriesKeyOf(const ImageFile& file, const Slice& slice, bool alone) {
  const std::string_view ids = file.patientIds;
  return std::tuple{
      alone ? std::string_view{} : std::string_view{file.seriesUid},
      alone || file.seriesUid.empty() ? file.seriesNumber : 0,
      alone ? file.path.parent_path().string() + '/' + file.modality + file.description : "",
      ids.substr(0, ids.find('\\')),
      file.sliceSize.x,
      file.sliceSize.y,
      file.hasColour(),
      slice.placed,
      file.imageType.find("LOCALIZER") != std::string::npos};
}

// Some anonymisers give all files one UID, so it takes more than that to be a copy.
void dropDuplicates(SliceGroup& group) {
  using Identity = std::tuple<std::string_view, double, std::ptrdiff_t, std::array<double, 3>,
                              std::array<double, 3>, std::array<double, 3>>;
  std::set<Identity> seen;
  group.duplicates = static_cast<int>(std::erase_if(group.slices, [&](const FileSlice& entry) {
    const ImageFile& file = *entry.file;
    const glm::dvec3 at = entry.slice->position;
    const Identity identity{
        file.instanceUid,   file.instanceNumber, entry.slice - file.slices.data(),
        {at.x, at.y, at.z}, file.timing,         entry.slice->volumeKey};
    return !file.instanceUid.empty() && !seen.insert(identity).second;
  }));
}

// The path without the digits of its name.
std::string namePattern(const std::filesystem::path& path) {
  std::string name = path.filename();
  std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  return path.parent_path() / name;
}

// A UID that several files of the group share says nothing. The damage may hide the number.
bool isSpareCopy(const ImageFile& damaged, const SliceGroup& group) {
  std::set<const ImageFile*> originals;
  for (const FileSlice& entry : group.slices) {
    if (entry.file->instanceUid == damaged.instanceUid) originals.insert(entry.file);
  }
  return !damaged.instanceUid.empty() && originals.size() == 1 &&
         (damaged.instanceNumber == 0 ||
          damaged.instanceNumber == (*originals.begin())->instanceNumber);
}

}  // namespace

std::vector<SliceGroup> groupSlices(std::span<const ImageFile> files) {
  // Slices that lie alike come together, or in turns. The bound keeps a fan of views linear.
  constexpr std::size_t kMostCompared = 1000;
  std::vector<SliceGroup> groups;
  std::map<decltype(seriesKeyOf(files[0], {}, false)), std::vector<std::size_t>> candidates;
  std::map<std::string_view, std::size_t> sizes;
  for (const ImageFile& file : files) sizes[file.seriesUid] += file.slices.size();
  for (const ImageFile& file : files) {
    if (file.kind != FileKind::Image) continue;
    for (const Slice& slice : file.slices) {
      const bool alone = slice.placed && sizes[file.seriesUid] == 1;
      std::vector<std::size_t>& alike = candidates[seriesKeyOf(file, slice, alone)];
      const auto recent = std::span{alike}.last(std::min(alike.size(), kMostCompared));
      const auto found = std::ranges::find_if(
          recent, [&](std::size_t at) { return lieAlike(*groups[at].slices[0].slice, slice); });
      if (found != recent.end()) {
        groups[*found].slices.push_back({&file, &slice});
      } else {
        alike.push_back(groups.size());
        groups.push_back({{{&file, &slice}}});
      }
    }
  }
  std::ranges::for_each(groups, dropDuplicates);
  std::ranges::stable_sort(groups, {}, [](const SliceGroup& group) {
    const ImageFile& file = group.firstFile();
    return std::tuple{file.seriesNumber, std::string_view{file.seriesUid},
                      -std::ssize(group.slices), file.instanceNumber};
  });
  return groups;
}

const ImageFile* findFaultyFile(const SliceGroup& group, std::span<const ImageFile> files) {
  std::set<std::string> patterns;
  std::set<std::filesystem::path> folders;
  for (const FileSlice& entry : group.slices) {
    if (!entry.file->fault.empty()) return entry.file;
    if (entry.file->path != namePattern(entry.file->path)) {
      patterns.insert(namePattern(entry.file->path));
    }
    folders.insert(entry.file->path.parent_path());
  }
  const auto found = std::ranges::find_if(files, [&](const ImageFile& file) {
    if (file.kind == FileKind::NotDicom) {
      return patterns.contains(namePattern(file.path)) ||
             (formatExtension(file.path) == ".dcm" && folders.contains(file.path.parent_path()));
    }
    if (file.kind != FileKind::Damaged) return false;
    const ImageFile& first = group.firstFile();
    const bool byFolder = file.seriesUid.empty() ||
                          (group.joinsSeries() &&
                           (file.seriesNumber == 0 || file.seriesNumber == first.seriesNumber));
    const bool belongs =
        byFolder ? folders.contains(file.path.parent_path()) : file.seriesUid == first.seriesUid;
    return belongs && !isSpareCopy(file, group);
  });
  return found == files.end() ? nullptr : &*found;
}

}  // namespace isoscope::io::dicom
