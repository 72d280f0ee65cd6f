#include "field/formula.hpp"

#include <algorithm>

#include "field/parser.hpp"

namespace isoscope {

Formula::Formula(std::string_view text) : parsed_(std::make_shared<Parsed>(parseFormula(text))) {}

bool Formula::readsTime() const {
  return std::ranges::any_of(parsed_->tape.nodes, [](const Node& node) {
    return node.op == Op::Uniform && node.value == slot::kTime;
  });
}

}  // namespace isoscope
