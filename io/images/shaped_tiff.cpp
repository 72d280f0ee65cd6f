#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "io/images/tiff_stacks.hpp"

namespace isoscope::io {
namespace {

// Slowest first. An axis has a letter in lower case, or '?'.
using NamedAxes = std::vector<std::pair<std::int64_t, char>>;

// From {"shape": [5, 6, 7], "axes": "ZYX"} or the older shape=(5, 6, 7). Empty for anything else.
NamedAxes parseShape(std::string_view description) {
  NamedAxes axes;
  if (description.starts_with("shape=(") && description.ends_with(')')) {
    for (const std::string_view size : split(description.substr(7, description.size() - 8), ",")) {
      axes.emplace_back(parseInteger(size).value_or(0), '?');
    }
  } else if (description.starts_with('{')) {
    const auto json = nlohmann::json::parse(description, nullptr, false);
    if (!json.contains("shape") || !json["shape"].is_array()) return {};
    std::string letters;
    if (json.contains("axes") && json["axes"].is_string()) {
      letters = toLower(json["axes"].get<std::string>());
    }
    if (letters.size() != json["shape"].size()) letters.assign(json["shape"].size(), '?');
    for (const auto& size : json["shape"]) {
      axes.emplace_back(size.is_number_integer() ? size.get<std::int64_t>() : 0,
                        letters[axes.size()]);
    }
  }
  const auto impossible = [](const auto& axis) { return axis.first < 1 || axis.first > INT_MAX; };
  return std::ranges::any_of(axes, impossible) ? NamedAxes{} : axes;
}

// Leaves the axes that the pages run along. False if the shape does not end in the page's.
bool dropAxesOfPage(NamedAxes& axes, const PixelFormat& format) {
  std::erase_if(axes, [](const auto& axis) { return axis.first == 1; });
  std::vector<std::int64_t> sizes{format.width, format.height, format.samples};
  std::erase(sizes, 1);
  while (!sizes.empty() && !axes.empty()) {
    const auto size = std::ranges::find(sizes, axes.back().first);
    if (size == sizes.end()) return false;
    sizes.erase(size);
    axes.pop_back();
  }
  return sizes.empty();
}

// The axis named z, else the last unnamed one, passing over those as short as channels are.
std::ptrdiff_t sliceAxisOf(const NamedAxes& axes) {
  constexpr std::int64_t kMostChannels = 4;
  std::ptrdiff_t found = -1;
  for (std::ptrdiff_t i = 0; i < std::ssize(axes); ++i) {
    const auto [size, letter] = axes[i];
    if (letter == 'z') return i;
    if (letter == 't' || letter == 'c') continue;
    if (found < 0 || size > kMostChannels || axes[found].first <= kMostChannels) found = i;
  }
  return found;
}

}  // namespace

std::optional<ImageStack> shapedStack(const Page& page) {
  NamedAxes axes = parseShape(trim(page.secondDescription));
  if (axes.empty()) axes = parseShape(trim(page.description));
  if (!dropAxesOfPage(axes, page.format) || axes.empty()) return std::nullopt;
  const std::ptrdiff_t sliceAxis = sliceAxisOf(axes);
  ImageStack stack;
  std::string choice;
  bool guessed = false;
  for (std::ptrdiff_t i = 0; i < std::ssize(axes); ++i) {
    const auto [size, letter] = axes[i];
    ArrayAxis axis{size, AxisRole::Channel};
    const char* noun = "channels";
    if (i == sliceAxis) {
      axis.role = AxisRole::Space;
      noun = "slices";
    } else if (letter == 't' || (letter != 'c' && i == 0)) {
      axis.role = AxisRole::Frame;
      noun = "frames";
    }
    stack.axes.push_back(axis);
    choice += fmt::format("{}{} {}", i == 0 ? "" : " of ", size, noun);
    guessed = guessed || (i != sliceAxis && letter != 't' && letter != 'c');
  }
  std::ranges::reverse(stack.axes);
  if (guessed) {
    stack.warnings.push_back("does not name its axes as Z, C and T, so they were taken as " +
                             choice + "; save it with such axes to choose");
  }
  return stack;
}

}  // namespace isoscope::io
