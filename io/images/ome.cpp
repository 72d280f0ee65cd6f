#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <map>
#include <pugixml.hpp>

#include "core/error.hpp"
#include "io/images/tiff_stacks.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {
namespace {

// By name, with or without a namespace's prefix.
std::vector<pugi::xml_node> omeChildren(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view full = child.name();
    if (full.substr(full.find(':') + 1) == name) found.push_back(child);
  }
  return found;
}

pugi::xml_node omeChild(pugi::xml_node parent, std::string_view name) {
  const std::vector<pugi::xml_node> found = omeChildren(parent, name);
  return found.empty() ? pugi::xml_node{} : found[0];
}

[[noreturn]] void rejectOme(pugi::xml_node node, const std::string& attribute) {
  throw InputError(fmt::format("its OME-XML has {}={}, which makes no sense; export it again",
                               attribute, excerpt(node.attribute(attribute.c_str()).value())));
}

std::int64_t omeInteger(pugi::xml_node node, const std::string& name, std::int64_t fallback,
                        std::int64_t least, std::int64_t most = INT_MAX) {
  const pugi::xml_attribute attribute = node.attribute(name.c_str());
  const auto value = attribute.empty() ? fallback : parseInteger(attribute.value());
  if (!value || *value < least || *value > most) rejectOme(node, name);
  return *value;
}

Calibration omeCalibration(pugi::xml_node pixels) {
  Calibration calibration;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name = fmt::format("PhysicalSize{}", "XYZ"[axis]);
    const pugi::xml_attribute size = pixels.attribute(name.c_str());
    if (size.empty()) continue;
    calibration.spacing[axis] = parsePointOrComma(size.value());
    if (!calibration.spacing[axis]) rejectOme(pixels, name);
    calibration.units[axis] = pixels.attribute((name + "Unit").c_str()).as_string("microns");
  }
  return calibration;
}

// Planes that lie in successive pages of one file.
struct PageRun {
  std::uint64_t count = 0;
  std::filesystem::path file;
  std::size_t firstPage = 0;
};

// By the first plane of each.
using PageRuns = std::map<std::uint64_t, PageRun>;

PlanePlace placeAmongRuns(const PageRuns& runs, std::uint64_t plane) {
  auto run = runs.upper_bound(plane);
  if (run != runs.begin()) --run;
  if (run == runs.end() || plane < run->first || plane - run->first >= run->second.count) {
    throw InputError(fmt::format(
        "its OME-XML places no page at plane {}, as when a recording is stopped early; choose "
        "another frame, or export it again",
        plane));
  }
  const std::filesystem::path& file = run->second.file;
  if (!isPresent(file)) {
    throw InputError(fmt::format("is part of an OME set whose file {} is missing; put it beside it",
                                 excerpt(file.filename().string())));
  }
  return {file, run->second.firstPage + (plane - run->first)};
}

class OmeDocument {
 public:
  OmeDocument(ImageFile& file, const std::filesystem::path& path, const Progress& progress)
      : path_(path), home_(path), samples_(file.turnTo(0).format.samples) {
    parse(file.turnTo(0).description, pugi::encoding_utf8);
    const pugi::xml_node pointer = omeChild(root_, "BinaryOnly");
    if (!pointer.empty()) loadMetadataFile(pointer.attribute("MetadataFile").value(), progress);

    std::set<std::string_view> names;
    for (const pugi::xml_node image : omeChildren(root_, "Image")) {
      for (const pugi::xml_node data : omeChildren(omeChild(image, "Pixels"), "TiffData")) {
        names.insert(omeChild(data, "UUID").attribute("FileName").value());
      }
    }
    alone_ = names.size() == 1 && home_ == path_;
    named_ =
        std::ranges::any_of(names, [&](auto name) { return beside(std::string{name}) == home_; });
  }

  FileStacks stacks(ImageFile& file) {
    for (const pugi::xml_node image : omeChildren(root_, "Image")) {
      const pugi::xml_node pixels = omeChild(image, "Pixels");
      if (pixels.empty() || !omeChild(pixels, "MetadataOnly").empty()) continue;
      ImageStack stack = stackOf(pixels);
      stack.description = image.attribute("Name").as_string(image.attribute("ID").value());
      result_.stacks.push_back(std::move(stack));
    }
    if (result_.stacks.empty()) throw InputError("its OME-XML lists no image; export it again");
    if (const std::size_t count = countPagesLeftOut(file); count > 0) {
      for (ImageStack& stack : result_.stacks) {
        stack.warnings.push_back(
            fmt::format("its OME-XML does not describe {} of its {} pages, which were left out; "
                        "export it again",
                        formatCount(count), formatCount(file.pageCount())));
      }
    }
    result_.companions.erase(path_);
    return std::move(result_);
  }

 private:
  void parse(const std::string& text, pugi::xml_encoding encoding) {
    const auto result = xml_.load_buffer(text.data(), text.size(), pugi::parse_default, encoding);
    if (!result) throw InputError(damagedImage(std::string{"OME-XML: "} + result.description()));
    root_ = xml_.document_element();
    foldsAxes_ = text.find("ModuloAlong") != std::string::npos;
  }

  void loadMetadataFile(const std::string& name, const Progress& progress) {
    home_ = beside(name);
    result_.companions.insert(home_);
    try {
      const Stream stream = openDecompressed(home_, progress);
      if (startsLikeTiff(stream->peek(8))) {
        parse(openImageFile(home_, progress)->turnTo(0).description, pugi::encoding_utf8);
        return;
      }
      constexpr std::size_t kLongestXml = 1 << 30;
      std::string text;
      for (auto ahead = stream->peek(1); !ahead.empty() && text.size() < kLongestXml;
           ahead = stream->peek(1)) {
        text += ahead;
        stream->skip(ahead.size());
      }
      parse(text, pugi::encoding_auto);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("keeps its OME-XML in {}, which {}", excerpt(name), error.what()));
    }
  }

  // A set stays within its folder.
  std::filesystem::path beside(std::string name) const {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path relative = std::filesystem::path{name}.lexically_normal();
    const bool leaves = relative.is_absolute() || relative.string().starts_with("..");
    const std::filesystem::path file =
        path_.parent_path() / (leaves ? relative.filename() : relative);
    return file == withoutCompressionSuffix(path_) ? path_ : file;
  }

  // Files get renamed, so the UUID counts if no name is this file's. Not otherwise: XML that was
  // copied into each file has the same UUID in all.
  std::filesystem::path fileOf(pugi::xml_node data) const {
    const pugi::xml_node uuid = omeChild(data, "UUID");
    const std::string_view identity = trim(uuid.child_value());
    if (uuid.empty() || alone_ ||
        (!named_ && !identity.empty() && identity == root_.attribute("UUID").value())) {
      return home_;
    }
    return beside(uuid.attribute("FileName").as_string(uuid.child_value()));
  }

  ImageStack stackOf(pugi::xml_node pixels) {
    const std::string order = pixels.attribute("DimensionOrder").value();
    if (!order.starts_with("XY") ||
        !std::ranges::is_permutation(order, std::string_view{"XYZCT"})) {
      rejectOme(pixels, "DimensionOrder");
    }
    ImageStack stack{.width = omeInteger(pixels, "SizeX", 0, 1),
                     .height = omeInteger(pixels, "SizeY", 0, 1),
                     .calibration = omeCalibration(pixels)};
    const std::int64_t samples =
        omeInteger(omeChild(pixels, "Channel"), "SamplesPerPixel", samples_, 1);
    for (const char letter : order.substr(2)) {
      ArrayAxis axis{omeInteger(pixels, std::string{"Size"} + letter, 1, 1)};
      if (letter == 'T') axis.role = AxisRole::Frame;
      if (letter == 'C') axis = {(axis.size + samples - 1) / samples, AxisRole::Channel};
      stack.axes.push_back(axis);
    }
    if (stack.planeCount() == INT_MAX) rejectOme(pixels, "SizeT");
    stack.place = std::bind_front(placeAmongRuns, runsOf(pixels, order.substr(2), stack));
    if (foldsAxes_) {
      stack.warnings.emplace_back("folds further axes into Z, C or T, and they were left so");
    }
    return stack;
  }

  PageRuns runsOf(pugi::xml_node pixels, const std::string& order, const ImageStack& stack) {
    PageRuns runs;
    const std::int64_t planes = stack.planeCount();
    for (const pugi::xml_node data : omeChildren(pixels, "TiffData")) {
      std::int64_t first = 0;
      for (int i = 2; i >= 0; --i) {
        const std::int64_t size = stack.axes[i].size;
        first = first * size + omeInteger(data, std::string{"First"} + order[i], 0, 0, size - 1);
      }
      const std::int64_t usual = data.attribute("IFD").empty() ? planes : 1;
      const std::int64_t count =
          omeInteger(data, "PlaneCount", omeInteger(data, "NumPlanes", usual, 0), 0);
      if (count == 0) continue;
      runs[first] = {static_cast<std::uint64_t>(count), fileOf(data),
                     static_cast<std::size_t>(omeInteger(data, "IFD", 0, 0))};
      result_.companions.insert(runs[first].file);
    }
    if (omeChild(pixels, "TiffData").empty()) {
      runs[0] = {static_cast<std::uint64_t>(planes), home_, planesSoFar_};
    }
    planesSoFar_ += planes;
    for (const auto& [first, run] : runs) {
      if (run.file != path_) continue;
      ownPages_.emplace(run.firstPage, run.firstPage + std::min(run.count, planes - first));
    }
    return runs;
  }

  // Those of this file that are in no image, apart from thumbnails and the like.
  std::size_t countPagesLeftOut(ImageFile& file) const {
    std::size_t count = 0;
    std::size_t describedEnd = 0;
    auto range = ownPages_.begin();
    for (std::size_t page = 0; page < file.pageCount(); ++page) {
      for (; range != ownPages_.end() && range->first <= page; ++range) {
        describedEnd = std::max(describedEnd, range->second);
      }
      try {
        if (page >= describedEnd && !file.turnTo(page).auxiliary) ++count;
      } catch (const InputError&) {
        ++count;  // The images can do without it.
      }
    }
    return count;
  }

  std::filesystem::path path_;
  // The file that holds the XML.
  std::filesystem::path home_;
  int samples_;
  pugi::xml_document xml_;
  pugi::xml_node root_;
  // All planes are in this file, whatever it was called when it was written.
  bool alone_ = false;
  // The XML has the name of the file that holds it.
  bool named_ = false;
  bool foldsAxes_ = false;
  std::size_t planesSoFar_ = 0;
  // The first page and the end of each run in this file.
  std::multimap<std::size_t, std::size_t> ownPages_;
  FileStacks result_;
};

}  // namespace

bool isOmeDescription(std::string_view description) {
  if (description.starts_with("\xef\xbb\xbf")) description.remove_prefix(3);
  const auto has = [&](std::string_view text) {
    return description.find(text) != std::string::npos;
  };
  return trim(description).starts_with('<') && (has("<OME ") || has("<OME>") || has("<OME\n") ||
                                                has("<OME\r") || has("<OME\t") || has(":OME "));
}

FileStacks omeStacks(ImageFile& file, const std::filesystem::path& path, const Progress& progress) {
  return OmeDocument{file, path, progress}.stacks(file);
}

}  // namespace isoscope::io
