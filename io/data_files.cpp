#include "io/data_files.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"
#include "io/input_file.hpp"

namespace isoscope::io {

std::vector<std::int64_t> takeTrailingIntegers(std::string_view& text, std::size_t most) {
  std::vector<std::int64_t> numbers;
  while (numbers.size() < most) {
    const std::size_t gap = text.find_last_of(" \t");
    if (gap == std::string_view::npos) break;
    const auto number = parseInteger(text.substr(gap));
    if (!number) break;
    numbers.insert(numbers.begin(), *number);
    text = trim(text.substr(0, gap));
  }
  return numbers;
}

std::optional<std::string> expandFilePattern(std::string_view pattern, std::int64_t number) {
  constexpr std::int64_t kWidest = 64;
  std::string name;
  int conversions = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const bool percent = pattern[at] == '%';
    if (percent) ++at;
    if (!percent || pattern.substr(at).starts_with('%')) {
      name += pattern[at];
      continue;
    }
    const std::size_t end = pattern.find_first_not_of("0123456789.", at);
    if (end == std::string_view::npos || pattern.find_first_of("diu", at) != end) return {};
    const auto flags = split(pattern.substr(at, end - at), ".");
    const auto width = flags[0].empty() ? 0 : parseInteger(flags[0]).value_or(kWidest + 1);
    const auto digits = flags.size() == 2 ? parseInteger(flags[1]).value_or(0) : 0;
    if (flags.size() > 2 || width > kWidest || digits > kWidest) return {};

    const std::string sign = number < 0 ? "-" : "";
    std::string text = std::to_string(std::abs(number));
    const bool zeros = flags.size() == 1 && flags[0].starts_with('0');
    const std::int64_t padded = zeros ? width - std::ssize(sign) : digits;
    text.insert(0, sign + std::string(std::max<std::int64_t>(padded - std::ssize(text), 0), '0'));
    name.append(std::max<std::int64_t>(width - std::ssize(text), 0), ' ').append(text);
    ++conversions;
    at = end;
  }
  return conversions == 1 ? std::optional{name} : std::nullopt;
}

std::filesystem::path locateDataFile(const std::filesystem::path& folder, std::string name) {
  using Path = std::filesystem::path;
  Path stated = folder / name;
  if (isPresent(stated)) return stated;
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  std::ranges::replace(name, '\\', '/');
  const Path meant = folder / printable(name);
  for (const char* suffix : {"", ".gz"}) {
    if (isPresent(meant.string() + suffix)) return meant.string() + suffix;
  }
  std::vector<Path> alike;
  const std::string wanted = toLower(meant.filename().string());
  std::error_code error;
  std::filesystem::directory_iterator entry{"." / meant.parent_path(), error};
  for (; entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
    if (toLower(entry->path().filename().string()) == wanted) alike.push_back(entry->path());
  }
  return alike.size() == 1 ? alike[0] : stated;
}

}  // namespace isoscope::io
