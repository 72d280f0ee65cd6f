#include "io/images/tiff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "io/images/slices.hpp"
#include "io/images/tiff_stacks.hpp"
#include "io/input_file.hpp"
#include "io/raw.hpp"

namespace isoscope::io {
namespace {

using PageNumbers = std::vector<std::size_t>;

// Without thumbnails, pyramids and masks, unless there is nothing else.
PageNumbers mainPages(ImageFile& file) {
  PageNumbers pages[2];
  for (std::size_t i = 0; i < file.pageCount(); ++i) {
    pages[file.turnTo(i).auxiliary ? 1 : 0].push_back(i);
  }
  return pages[pages[0].empty() ? 1 : 0];
}

// Past 4 GB, ImageJ writes only the first page's directory, and the other planes follow its pixels.
void placeInPages(ImageStack& stack, const Page& first, PageNumbers pages,
                  const std::filesystem::path& path) {
  const std::uint64_t planes = stack.planeCount();
  stack.width = first.format.width;
  stack.height = first.format.height;
  stack.description = pages.size() == 1
                          ? fmt::format("page {}", pages[0] + 1)
                          : fmt::format("pages {} to {}", pages.front() + 1, pages.back() + 1);
  const std::uint64_t found =
      pages.size() == 1 ? std::min(first.roomForPlanes, planes) : pages.size();
  if (found != planes) {
    stack.fault = fmt::format(
        "holds {} of the {} images that it describes; it is cut short or was edited, so get a "
        "fresh copy",
        found, planes);
    if (found > planes) {
      stack.fault = fmt::format("holds {} images but describes {}; save it again", found, planes);
    }
  }
  if (!first.fault.empty() && pages.size() == 1) stack.fault = first.fault;
  stack.place = [pages = std::move(pages), path](std::uint64_t plane) {
    return pages.size() == 1 ? PlanePlace{path, pages[0], plane} : PlanePlace{path, pages[plane]};
  };
}

// tifffile's arrays, and then the other pages by size and type.
std::vector<ImageStack> stacksOfPages(ImageFile& file, const PageNumbers& pages,
                                      const std::filesystem::path& path) {
  std::map<std::size_t, ImageStack> byFirstPage;
  std::map<PixelFormat, PageNumbers> loose;
  for (auto next = pages.begin(); next != pages.end();) {
    const Page page = file.turnTo(*next);
    std::optional<ImageStack> stack = shapedStack(page);
    if (!stack) {
      loose[page.format].push_back(*next++);
      continue;
    }
    const auto first = next++;
    // An array with one directory may be followed by another array.
    if (next != pages.end() && !shapedStack(file.turnTo(*next))) {
      next = first + std::min(stack->planeCount(), pages.end() - first);
    }
    stack->calibration = calibrationFrom(page.resolution);
    placeInPages(*stack, page, {first, next}, path);
    byFirstPage[*first] = std::move(*stack);
  }
  for (const auto& [format, members] : loose) {
    const Page& page = file.turnTo(members[0]);
    ImageStack& stack = byFirstPage[members[0]];
    stack = {.axes = {{std::ssize(members)}}, .calibration = calibrationFrom(page.resolution)};
    placeInPages(stack, page, members, path);
  }
  std::vector<ImageStack> stacks;
  stacks.reserve(byFirstPage.size());
  for (auto& [page, stack] : byFirstPage) stacks.push_back(std::move(stack));
  return stacks;
}

}  // namespace

FileStacks findStacks(ImageFile& file, const std::filesystem::path& path,
                      const Progress& progress) {
  if (isOmeDescription(file.turnTo(0).description)) return omeStacks(file, path, progress);
  const PageNumbers pages = mainPages(file);
  const Page& first = file.turnTo(pages[0]);
  if (!first.description.starts_with("ImageJ=") && !first.description.starts_with("SCIFIO=")) {
    return {stacksOfPages(file, pages, path)};
  }
  ImageStack stack = imageJStack(first, std::ssize(pages));
  placeInPages(stack, first, pages, path);
  return {{std::move(stack)}};
}

bool isTiff(std::string_view head, const ReadJob& job) {
  if (!startsLikeTiff(head)) return false;
  if (!describesRaw(job)) return true;
  // Bare samples may start with these four bytes by chance.
  try {
    openImageFile(job.path, job.progress)->turnTo(0);
    return true;
  } catch (const InputError&) {
    return formatExtension(job.path).starts_with(".tif");
  }
}

Volume readTiff(const ReadJob& job) {
  const std::unique_ptr<ImageFile> file = openImageFile(job.path, job.progress);
  const FileStacks found = findStacks(*file, job.path, job.progress);
  if (const std::optional<ImageStack> whole = rejoinSplitStack(*file, found, job)) {
    return readStacks({*whole}, file.get(), job);
  }
  Volume volume = readStacks(found.stacks, file.get(), job);
  if (found.stacks.size() == 1 && found.stacks[0].planeCount() == 1) warnOfSiblingSlices(job);
  return volume;
}

}  // namespace isoscope::io
