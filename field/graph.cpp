#include "field/graph.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace isoscope {

std::optional<double> Expr::constant() const {
  const Node& node = graph->nodes()[index];
  return node.op == Op::Constant ? std::optional{node.value} : std::nullopt;
}

Expr Graph::make(Op op, std::initializer_list<Expr> operands) {
  Node node{op};
  std::ranges::transform(operands, node.all.begin(), &Expr::index);
  const bool commutes = op == Op::Add || op == Op::Multiply;
  if (commutes && node.all[0] > node.all[1]) std::swap(node.all[0], node.all[1]);
  const auto simpler = simplified(node);
  return simpler ? *simpler : nodeFor(node);
}

// Only where the value stays the same, NaN included: 0 x is not 0.
std::optional<Expr> Graph::simplified(const Node& node) {
  if (node.operands().empty() || node.op == Op::Sample) return std::nullopt;
  const auto operand = [&](int place) { return Expr{this, node.all.at(place)}; };
  const auto valueOf = [&](int place) { return nodes_[node.all.at(place)].value; };
  const auto isConstant = [&](std::uint32_t index) { return nodes_[index].op == Op::Constant; };
  if (std::ranges::all_of(node.operands(), isConstant)) {
    return constant(resultOf(node.op, valueOf(0), valueOf(1), valueOf(2)));
  }
  if (node.op == Op::Select && isConstant(node.all[0])) return operand(valueOf(0) != 0 ? 1 : 2);
  if (node.op < Op::Add || node.op > Op::Divide) return std::nullopt;
  const double neutral = node.op <= Op::Subtract ? 0 : 1;
  if (operand(1).constant() == neutral) return operand(0);
  const bool commutes = node.op == Op::Add || node.op == Op::Multiply;
  if (commutes && operand(0).constant() == neutral) return operand(1);
  return std::nullopt;
}

Expr Graph::nodeFor(const Node& node) {
  const auto [place, isNew] =
      places_.try_emplace({node.op, node.all, std::bit_cast<std::uint64_t>(node.value)},
                          static_cast<std::uint32_t>(nodes_.size()));
  if (isNew) nodes_.push_back(node);
  return {this, place->second};
}

std::vector<bool> Graph::neededFor(std::initializer_list<Expr> outputs) const {
  std::vector<bool> isNeeded(nodes_.size());
  for (const Expr output : outputs) isNeeded[output.index] = true;
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    if (!isNeeded[index]) continue;
    for (const std::uint32_t operand : nodes_[index].operands()) isNeeded[operand] = true;
  }
  return isNeeded;
}

Tape Graph::tapeOf(std::initializer_list<Expr> outputs) const {
  const std::vector<bool> isNeeded = neededFor(outputs);
  Tape tape;
  std::vector<std::uint32_t> places(nodes_.size());
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    if (!isNeeded[index]) continue;
    places[index] = static_cast<std::uint32_t>(tape.nodes.size());
    Node& node = tape.nodes.emplace_back(nodes_[index]);
    for (int place = 0; place < operandCount(node.op); ++place) {
      node.all.at(place) = places[node.all.at(place)];
    }
  }
  for (const Expr output : outputs) tape.outputs.push_back(places[output.index]);
  return tape;
}

Expr binary(Op op, Operand a, Operand b) {
  if (a.expr.graph == nullptr && b.expr.graph == nullptr)
    throw std::logic_error("neither operand has a graph");
  Graph& graph = *(a.expr.graph != nullptr ? a : b).expr.graph;
  return graph.make(op, {a.in(graph), b.in(graph)});
}

Expr select(Expr condition, Operand ifSo, Operand otherwise) {
  Graph& graph = *condition.graph;
  return graph.make(Op::Select, {condition, ifSo.in(graph), otherwise.in(graph)});
}

}  // namespace isoscope
