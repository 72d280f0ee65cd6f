#include "field/field_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/text.hpp"
#include "field/formula_error.hpp"

namespace isoscope {
namespace {

constexpr int kFileVersion = 1;

struct Setting {
  int line;
  std::string key;
  std::string_view value;
};

std::vector<double> numbersIn(std::string_view text, std::size_t few, std::size_t many) {
  std::vector<double> numbers;
  for (const std::string_view word : split(text.substr(0, text.find('#')), " \t,xX")) {
    if (word.empty()) continue;
    const std::optional<double> number = parseNumber(word);
    if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) {
      throw UsageError(fmt::format("\"{}\" is no finite number", excerptOf(word)));
    }
    numbers.push_back(*number);
  }
  if (numbers.size() == few || numbers.size() == many) return numbers;
  throw UsageError(fmt::format("expected {}{} number{}, with a point for decimals", few,
                               many > few ? fmt::format(" or {}", many) : "", many > 1 ? "s" : ""));
}

double numberIn(std::string_view text) { return numbersIn(text, 1, 1)[0]; }

void setParameter(Field& field, std::string_view text) {
  const std::size_t nameEnd = std::min(text.find_first_of(" \t="), text.size());
  Parameter& parameter = field.values.parameters[field.parameterNamed(text.substr(0, nameEnd))];
  const std::size_t start = std::min(text.find_first_not_of(" \t=", nameEnd), text.size());
  const auto numbers = numbersIn(text.substr(start), 1, 3);
  if (numbers.size() == 3) {
    if (numbers[1] >= numbers[2])
      throw UsageError("the slider's low end comes before its high end");
    parameter = {.low = numbers[1], .high = numbers[2]};
  }
  parameter.set(numbers[0]);
}

void setResolution(Field& field, std::string_view text) {
  const auto numbers = numbersIn(text, 1, 3);
  for (int axis = 0; axis < 3; ++axis) {
    const double count = numbers[axis % numbers.size()];
    if (count < 2 || count > kMaxSamplesPerAxis || count != std::floor(count)) {
      throw UsageError(fmt::format("expected whole numbers from 2 to {}", kMaxSamplesPerAxis));
    }
    field.resolution[axis] = static_cast<int>(count);
  }
}

void setBounds(Field& field, std::string_view text) {
  const auto ends = numbersIn(text, 2, 6);
  for (int axis = 0; axis < 3; ++axis) {
    field.bounds.low[axis] = ends[2 * axis % ends.size()];
    field.bounds.high[axis] = ends[(2 * axis + 1) % ends.size()];
  }
  checkBounds(field.bounds);
}

void setInside(Field& field, std::string_view text) {
  const std::string side = toLower(trim(text.substr(0, text.find('#'))));
  if (side != "above" && side != "below") throw UsageError("expected above or below");
  field.isSolidAbove = side == "above";
}

struct Key {
  std::string_view name;
  void (*set)(Field&, std::string_view);
};

constexpr Key kKeys[] = {
    {"title", [](Field& field, std::string_view text) { field.title = printable(text); }},
    {"param", setParameter},
    {"resolution", setResolution},
    {"bounds", setBounds},
    {"inside", setInside},
    {"level", [](Field& field, std::string_view text) { field.level = numberIn(text); }},
    {"highest-level",
     [](Field& field, std::string_view text) { field.highestLevel = numberIn(text); }},
    {"time", [](Field& field, std::string_view text) { field.values.time = numberIn(text); }},
    {"sheet", [](Field& field, std::string_view text) {
       field.values.sheet = numberIn(text);
       if (field.values.sheet < 0) throw UsageError("a thickness cannot be negative");
     }}};

void applySetting(Field& field, const Setting& setting) {
  std::vector<std::string_view> names;
  for (const Key& key : kKeys) {
    if (key.name == setting.key) {
      key.set(field, setting.value);
      return;
    }
    names.push_back(key.name);
  }
  throw UsageError("there is no such setting" + suggestionFor(setting.key, names));
}

struct SortedLines {
  std::vector<Setting> settings;
  std::string formula;
  /// The file's number for each line of the formula.
  std::vector<int> numbers;
};

SortedLines sortLines(std::string_view text) {
  SortedLines sorted;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    const std::string_view bare = trim(line);
    if (bare.starts_with('@')) {
      const std::size_t keyEnd = std::min(bare.find_first_of(" \t"), bare.size());
      Setting setting{number, toLower(bare.substr(1, keyEnd - 1)), trim(bare.substr(keyEnd))};
      if (setting.key != "isoscope") {
        sorted.settings.push_back(std::move(setting));
      } else if (parseInteger(setting.value) != kFileVersion) {
        throw InputError(fmt::format("it is of version {}, and this isoscope reads version {}",
                                     excerptOf(setting.value), kFileVersion));
      }
    } else if (!bare.empty() || !sorted.formula.empty()) {
      sorted.formula.append(line).push_back('\n');
      sorted.numbers.push_back(number);
    }
  }
  sorted.formula.erase(sorted.formula.find_last_not_of(" \t\n") + 1);
  return sorted;
}

Formula formulaIn(const SortedLines& lines) {
  if (lines.numbers.empty()) throw InputError("it has no formula");
  try {
    return Formula{lines.formula};
  } catch (const FormulaError& error) {
    throw InputError(fmt::format("line {}, column {}: {}", lines.numbers.at(error.place().line - 1),
                                 error.place().column, error.problem()));
  }
}

}  // namespace

void checkBounds(const Box& bounds) {
  for (int axis = 0; axis < 3; ++axis) {
    const double low = bounds.low[axis];
    const double high = bounds.high[axis];
    if (!(low < high)) throw UsageError("each low end has to be below its high end");
    if (std::max(-low, high) > 1e30 || high - low < 1e-30 ||
        high - low < 1e-5 * std::max(-low, high)) {
      throw UsageError(
          "formulas are evaluated in single precision, which cannot sample this range");
    }
  }
}

Field fieldFromText(std::string_view text) {
  if (text.size() > kMaxFormulaFileBytes) {
    throw InputError(
        fmt::format("a formula file may have {} bytes", formatCount(kMaxFormulaFileBytes)));
  }
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("it is not UTF-8 text; if it is UTF-16, save it again as UTF-8");
  }
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  const SortedLines lines = sortLines(text);
  Field field{formulaIn(lines)};
  for (const Setting& setting : lines.settings) {
    try {
      applySetting(field, setting);
    } catch (const UsageError& error) {
      throw InputError(
          fmt::format("line {}: @{}: {}", setting.line, excerptOf(setting.key), error.what()));
    }
  }
  return field;
}

std::string textOfField(const Field& field) {
  std::string text = fmt::format("@isoscope {}\n", kFileVersion);
  if (!field.title.empty()) text += fmt::format("@title {}\n", printable(field.title));
  const auto& [low, high] = field.bounds;
  text += fmt::format("@bounds {} {} {} {} {} {}\n@resolution {}\n", low.x, high.x, low.y, high.y,
                      low.z, high.z, formatDims(field.resolution));
  if (field.level) text += fmt::format("@level {}\n", *field.level);
  if (field.highestLevel) text += fmt::format("@highest-level {}\n", *field.highestLevel);
  if (field.isSolidAbove) text += *field.isSolidAbove ? "@inside above\n" : "@inside below\n";
  if (field.values.time != 0) text += fmt::format("@time {}\n", field.values.time);
  if (field.values.sheet > 0) text += fmt::format("@sheet {}\n", field.values.sheet);
  auto parameters = field.values.parameters;
  for (const std::string& name : field.formula->parameters) {
    const Parameter& parameter = parameters[name];
    text +=
        fmt::format("@param {} {} {} {}\n", name, parameter.value, parameter.low, parameter.high);
  }
  return fmt::format("{}\n{}\n", text, field.formula->text);
}

}  // namespace isoscope
