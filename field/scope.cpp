#include "field/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "core/text.hpp"
#include "field/formula.hpp"
#include "field/formula_error.hpp"
#include "field/kernel_parts.hpp"

namespace isoscope {
namespace {

static_assert(slot::kFirstParameter + Formula::kMaxParameters <= kernel::kMaxUniforms);

bool hasOnlyVariables(std::string_view lower) {
  return lower.find_first_not_of("xyzt") == std::string_view::npos;
}

// What someone who typed this parameter may have meant: sinx, x2, ax.
std::string otherReadingOf(const std::string& name) {
  const std::string lower = toLower(name);
  const std::size_t variables = lower.find_last_not_of("xyz") + 1;
  if (variables < lower.size()) {
    const std::string start = lower.substr(0, variables);
    const auto functions = libraryFunctions();
    if (std::ranges::find(functions, start, &LibraryFunction::name) != functions.end()) {
      return fmt::format("{}({})", start, name.substr(variables));
    }
    if (start.size() == 1 || start == "pi") {
      return fmt::format("{}*{}", name.substr(0, variables), name.substr(variables));
    }
  }
  const bool isPower = lower.size() == 2 && hasOnlyVariables(lower.substr(0, 1)) &&
                       lower[1] >= '2' && lower[1] <= '9';
  return isPower ? fmt::format("{}^{}", name[0], name[1]) : "";
}

}  // namespace

const LibraryFunction* Scope::functionNamed(const std::string& name) const {
  const std::string lower = toLower(name);
  const auto functions = libraryFunctions();
  const auto found = std::ranges::find(functions, lower, &LibraryFunction::name);
  return found == functions.end() || spellings_.contains(lower) ? nullptr : &*found;
}

bool Scope::isProduct(const std::string& name) const {
  const std::string lower = toLower(name);
  return lower.size() > 1 && hasOnlyVariables(lower) && !spellings_.contains(lower);
}

bool Scope::knows(const std::string& name) const { return spellings_.contains(toLower(name)); }

std::optional<Term> Scope::builtIn(std::string_view name) const {
  if (name == "x") return graph_.make(Op::X);
  if (name == "y") return graph_.make(Op::Y);
  if (name == "z") return graph_.make(Op::Z);
  if (name == "v") return graph_.make(Op::Voxel);
  if (name == "t") return graph_.uniform(slot::kTime);
  if (name == "pi") return graph_.constant(std::numbers::pi);
  if (name == "tau") return graph_.constant(2 * std::numbers::pi);
  if (name == "e") return graph_.constant(std::numbers::e);
  return std::nullopt;
}

std::optional<Term> Scope::known(const std::string& name) {
  if (const auto exact = definitions_.find(name); exact != definitions_.end()) return exact->second;
  if (const auto exact = builtIn(name)) return exact;
  const std::string lower = toLower(name);
  const auto other = spellings_.find(lower);
  if (other == spellings_.end()) return builtIn(lower);
  if (name.size() == 1) note(fmt::format("{} is taken to be {}", name, other->second));
  return definitions_.at(other->second);
}

Term Scope::valueOf(const Token& name, bool isCalled) {
  if (toLower(name.text) == toLower(unused_)) unused_.clear();
  if (auto value = known(name.text)) {
    value->isBare = false;
    return *value;
  }
  if (isCalled) refuseCall(name);
  return parameter(name);
}

Expr Scope::parameter(const Token& name) {
  const auto isSame = [&](const std::string& earlier) {
    return earlier.size() == 1 ? earlier == name.text : toLower(earlier) == toLower(name.text);
  };
  const auto place = std::ranges::find_if(parameters_, isSame) - parameters_.begin();
  if (place == std::ssize(parameters_)) {
    if (parameters_.size() == Formula::kMaxParameters) {
      throw FormulaError{text_, name.offset,
                         fmt::format("a formula may have {} parameters", Formula::kMaxParameters)};
    }
    for (const std::string& earlier : parameters_) {
      if (toLower(earlier) != toLower(name.text)) continue;
      note(fmt::format("{} and {} are two parameters", earlier, name.text));
    }
    if (const std::string other = otherReadingOf(name.text); !other.empty()) {
      note(fmt::format("{} is a parameter; did you mean {}?", name.text, other));
    }
    parameters_.push_back(name.text);
    firstUses_.push_back(name.offset);
  }
  return graph_.uniform(slot::kFirstParameter + static_cast<int>(place));
}

void Scope::refuseCall(const Token& name) const {
  const std::string shown = excerptOf(name.text);
  const std::string lower = toLower(name.text);
  std::vector<std::string_view> names;
  std::string remedy;
  for (const LibraryFunction& function : libraryFunctions()) {
    names.push_back(function.name);
    if (!lower.ends_with(function.name)) continue;
    const std::string factor = lower.substr(0, lower.size() - function.name.size());
    if (hasOnlyVariables(factor)) {
      remedy = fmt::format("; did you mean {}*{}?", excerptOf(factor), function.name);
    }
  }
  if (lower.starts_with("vec")) remedy = "; there are no vectors, so write length(x, y, z)";
  if (remedy.empty()) remedy = suggestionFor(name.text, names);
  if (remedy.empty()) remedy = fmt::format("; to multiply, write {}*(...)", shown);
  throw FormulaError{text_, name.offset, fmt::format("there is no function {}{}", shown, remedy)};
}

void Scope::define(const Token& name, const Term& value) {
  const auto used = std::ranges::find(parameters_, name.text);
  if (used != parameters_.end()) {
    throw FormulaError{text_, firstUses_[used - parameters_.begin()],
                       fmt::format("{} is used before it is defined", excerptOf(name.text))};
  }
  definitions_.insert_or_assign(name.text, value);
  spellings_[toLower(name.text)] = unused_ = name.text;
}

void Scope::noteUnusedDefinition() {
  if (unused_.empty()) return;
  note(fmt::format("{} is defined but not used: the last statement alone is the surface",
                   excerptOf(unused_)));
}

void Scope::note(const std::string& text) {
  constexpr std::size_t kMostNotes = 8;
  if (notes_.size() < kMostNotes && std::ranges::find(notes_, text) == notes_.end()) {
    notes_.push_back(text);
  }
}

}  // namespace isoscope
