#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

// Attributes are sought in any letter case, as one that was missed would silently take its default.
namespace isoscope::io::vtk {

using Element = pugi::xml_node;

/// Trimmed; empty if the attribute is absent.
std::string_view textOf(Element element, std::string_view name);

/// As many as `fallback` has, which stands in for an absent attribute unless it is `required`.
std::vector<double> numbersOf(Element element, std::string_view name, std::vector<double> fallback,
                              bool required = false);

/// The place of the attribute among `choices`, which are in lower case. "" stands for an absent
/// one.
int choiceOf(Element element, std::string_view name,
             std::initializer_list<std::string_view> choices, std::string_view remedy);

[[noreturn]] void rejectAttribute(Element element, std::string_view name, std::string_view remedy);

}  // namespace isoscope::io::vtk
