#include "io/images/slice_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "core/text.hpp"

namespace isoscope::io {
namespace {

using NameNumbers = std::vector<std::uint64_t>;
// Each file's slice number, and its index among the names.
using NumberedFiles = std::vector<std::pair<std::uint64_t, std::size_t>>;

enum class NumberRole { Ignored, Slice, Channel, Frame, Series };

// By the word that ends the text before a number.
NumberRole roleAfter(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("_-= ") + 1);
  const std::string_view word =
      text.substr(text.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1);
  if (word == "z" || word == "slice" || word == "plane") return NumberRole::Slice;
  if (word == "c" || word == "ch" || word == "channel" || word == "w") return NumberRole::Channel;
  if (word == "t" || word == "tp" || word == "time" || word == "frame" || word == "cycle") {
    return NumberRole::Frame;
  }
  return NumberRole::Series;
}

// The last unlabelled number, if the unlabelled ones occur in every combination.
std::optional<std::size_t> lastNumberOfGrid(const std::vector<SliceName>& names,
                                            const std::vector<NumberRole>& roles,
                                            const std::vector<std::size_t>& distinct) {
  std::optional<std::size_t> last;
  std::size_t combinations = 1;
  std::vector<NameNumbers> found(names.size());
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] != NumberRole::Series) continue;
    last = i;
    combinations *= distinct[i];
    if (combinations > names.size()) return std::nullopt;
    for (std::size_t file = 0; file < names.size(); ++file) {
      found[file].push_back(names[file].numbers[i]);
    }
  }
  return std::set(found.begin(), found.end()).size() == combinations ? last : std::nullopt;
}

std::vector<NumberRole> rolesOfNumbers(const std::vector<SliceName>& names) {
  if (names[0].channel) return {NumberRole::Frame, NumberRole::Slice};
  const std::vector<std::string_view> texts = split(names[0].pattern, "/");
  std::vector<NumberRole> roles;
  std::vector<std::size_t> distinct;
  for (std::size_t i = 0; i < names[0].numbers.size(); ++i) {
    std::set<std::uint64_t> values;
    for (const SliceName& name : names) values.insert(name.numbers[i]);
    distinct.push_back(values.size());
    roles.push_back(values.size() > 1 ? roleAfter(texts[i]) : NumberRole::Ignored);
  }
  if (roles.empty()) return roles;

  // The number labelled as the slice's; else the last of a grid; else an unlabelled one; among
  // equals, the most varied.
  const std::optional<std::size_t> lastOfGrid = lastNumberOfGrid(names, roles, distinct);
  const auto rank = [&](std::size_t i) {
    return std::tuple{roles[i] == NumberRole::Slice, i == lastOfGrid,
                      roles[i] == NumberRole::Series, distinct[i]};
  };
  std::size_t slice = 0;
  for (std::size_t i = 1; i < roles.size(); ++i) {
    // Of two that never repeat, the first counts and the second is a position or a time.
    if (rank(i) > rank(slice) || (rank(i) == rank(slice) && distinct[i] < names.size())) slice = i;
  }
  // A number that never repeats orders the files alone, unless a label sets some of them apart.
  const bool labelled = roles[slice] == NumberRole::Slice;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    if (roles[i] == NumberRole::Slice) roles[i] = NumberRole::Series;
    const bool counter = distinct[i] == names.size();
    const bool needless = distinct[slice] == names.size() && roles[i] == NumberRole::Series;
    if (needless || (counter && (labelled || distinct[slice] == names.size()))) {
      roles[i] = NumberRole::Ignored;
    }
  }
  roles[slice] = NumberRole::Slice;
  return roles;
}

void checkNumbering(const NumberedFiles& files, const std::vector<SliceName>& names,
                    SliceSet& set) {
  std::uint64_t missing = 0;
  std::size_t firstGap = 0;
  for (std::size_t i = 1; i < files.size(); ++i) {
    const std::uint64_t step = files[i].first - files[i - 1].first;
    if (step == 0) {
      set.fault = fmt::format("{} and {} have the same number; move one of them away",
                              names[files[i - 1].second].name, names[files[i].second].name);
      return;
    }
    if (missing == 0) firstGap = i;
    missing += step - 1;
  }
  if (missing == 0) return;
  set.warning = fmt::format(
      "its slices' numbers skip {}, first between {} and {}; the slices were stacked without a gap",
      formatCount(missing), names[files[firstGap - 1].second].name,
      names[files[firstGap].second].name);
}

// By frame, then channel.
using SliceTable = std::map<std::pair<NameNumbers, NameNumbers>, NumberedFiles>;

// One set if every frame has every channel with the same slices. Otherwise one for each.
void addSliceSets(SliceTable& table, const std::vector<SliceName>& names,
                  std::vector<SliceSet>& sets) {
  std::set<NameNumbers> frames;
  std::set<NameNumbers> channels;
  bool alike = true;
  for (auto& [key, files] : table) {
    std::ranges::sort(files);
    frames.insert(key.first);
    channels.insert(key.second);
    alike = alike && std::ranges::equal(files, table.begin()->second,
                                        [](auto a, auto b) { return a.first == b.first; });
  }
  const bool whole = alike && frames.size() * channels.size() == table.size();
  if (whole) sets.push_back({.channels = std::ssize(channels), .frames = std::ssize(frames)});
  for (const auto& [key, files] : table) {
    SliceSet& set = whole ? sets.back() : sets.emplace_back();
    if (set.files.empty()) checkNumbering(files, names, set);
    set.slices = std::ssize(files);
    for (const auto& [number, file] : files) set.files.push_back(file);
  }
}

// Takes the channel out of a name in lower case, if it is one of Micro-Manager's.
std::optional<std::string> takeChannelName(std::string& name) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr std::size_t kFrameEnd = std::string_view{"img_000000000"}.size();
  const std::size_t end = name.rfind('_');
  if (!name.starts_with("img_") || name.find_first_not_of(kDigits, 4) != kFrameEnd ||
      name[kFrameEnd] != '_' || end == kFrameEnd || !name.ends_with(".tif") ||
      name.find_first_not_of(kDigits, end + 1) != name.size() - 4 || name.size() - end < 8) {
    return std::nullopt;
  }
  std::string channel = name.substr(kFrameEnd + 1, end - kFrameEnd - 1);
  name.replace(kFrameEnd + 1, channel.size(), "A");  // no other pattern has a capital
  return channel;
}

}  // namespace

SliceName::SliceName(std::string fileName) : name(std::move(fileName)) {
  std::string lower = toLower(name);
  channel = takeChannelName(lower);
  for (const char letter : lower) {
    if (letter < '0' || letter > '9') {
      pattern += letter;
      continue;
    }
    if (!pattern.ends_with('/')) {
      pattern += '/';
      numbers.push_back(0);
    }
    numbers.back() = numbers.back() * 10 + (letter - '0');
  }
  if (pattern.ends_with(".tiff")) pattern.pop_back();
}

bool SliceName::operator<(const SliceName& other) const {
  return std::tie(pattern, numbers, name) < std::tie(other.pattern, other.numbers, other.name);
}

std::vector<SliceSet> arrangeSlices(const std::vector<SliceName>& names) {
  const std::vector<NumberRole> roles = rolesOfNumbers(names);
  std::map<NameNumbers, SliceTable> tables;
  for (std::size_t file = 0; file < names.size(); ++file) {
    const auto numbersAs = [&](NumberRole role) {
      NameNumbers numbers;
      for (std::size_t i = 0; i < roles.size(); ++i) {
        if (roles[i] == role) numbers.push_back(names[file].numbers[i]);
      }
      return numbers;
    };
    SliceTable& table = tables[numbersAs(NumberRole::Series)];
    NameNumbers channel = numbersAs(NumberRole::Channel);
    for (const unsigned char letter : names[file].channel.value_or("")) channel.push_back(letter);
    table[{numbersAs(NumberRole::Frame), channel}].emplace_back(
        roles.empty() ? 0 : numbersAs(NumberRole::Slice)[0], file);
  }
  std::vector<SliceSet> sets;
  for (auto& [series, table] : tables) addSliceSets(table, names, sets);
  return sets;
}

}  // namespace isoscope::io
