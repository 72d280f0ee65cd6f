#include "field/field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "field/formula_error.hpp"

namespace isoscope {

void Parameter::set(double newValue) {
  value = newValue;
  if (value < low) low = std::min(2 * value, 0.0);
  if (value > high) high = std::max(2 * value, 0.0);
}

double FieldValues::valueOf(const std::string& parameter) const {
  const auto found = parameters.find(parameter);
  return (found == parameters.end() ? Parameter{} : found->second).value;
}

VolumeInfo Field::info(const VolumeInfo* scan) const {
  VolumeInfo info{.type = SampleType::Float32, .format = "field"};
  const glm::dvec3 spacing = (bounds.high - bounds.low) / glm::dvec3{resolution - 1};
  info.grid =
      scan != nullptr ? scan->grid : Grid{resolution, axisAlignedTransform(spacing, bounds.low)};
  return info;
}

std::string Field::parameterNamed(std::string_view name) const {
  const std::vector<std::string>& all = formula->parameters;
  if (std::ranges::find(all, name) != all.end()) return std::string{name};
  const auto inOtherCase = std::ranges::find(all, toLower(name), toLower);
  if (inOtherCase != all.end()) return *inOtherCase;
  std::string remedy = suggestionFor(name, std::vector<std::string_view>{all.begin(), all.end()});
  if (remedy.empty() && !all.empty()) remedy = fmt::format("; it has {}", fmt::join(all, ", "));
  if (toLower(name) == "t") remedy = "; t is the time";
  throw UsageError(fmt::format("the formula has no parameter {}{}", excerptOf(name), remedy));
}

}  // namespace isoscope
