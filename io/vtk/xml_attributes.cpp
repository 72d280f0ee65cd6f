#include "io/vtk/xml_attributes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/byte_stream.hpp"

namespace isoscope::io::vtk {

std::string_view textOf(Element element, std::string_view name) {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (toLower(attribute.name()) == toLower(name)) return trim(attribute.value());
  }
  return "";
}

void rejectAttribute(Element element, std::string_view name, std::string_view remedy) {
  throw InputError(fmt::format("the {} of its {} is {}; {}", name, element.name(),
                               excerpt(textOf(element, name)), remedy));
}

std::vector<double> numbersOf(Element element, std::string_view name, std::vector<double> fallback,
                              bool required) {
  const std::vector<std::string_view> words = splitWords(textOf(element, name));
  if (words.empty() && !required) return fallback;
  std::vector<double> numbers;
  for (const std::string_view word : words) {
    if (const std::optional<double> number = parseNumber(word)) numbers.push_back(*number);
  }
  if (numbers.size() == words.size() && numbers.size() == fallback.size()) return numbers;
  rejectAttribute(element, name, fmt::format("give {} numbers between spaces", fallback.size()));
}

int choiceOf(Element element, std::string_view name,
             std::initializer_list<std::string_view> choices, std::string_view remedy) {
  const auto* found = std::ranges::find(choices, toLower(textOf(element, name)));
  if (found == choices.end()) rejectAttribute(element, name, remedy);
  return static_cast<int>(found - choices.begin());
}

}  // namespace isoscope::io::vtk
