#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <tuple>

#include "field/tape.hpp"

namespace isoscope {

class Graph;

/// A node of a graph, which has to outlive it. Arithmetic on it adds nodes.
struct Expr {
  Graph* graph = nullptr;
  std::uint32_t index = 0;

  /// Its value, if that is known already.
  std::optional<double> constant() const;
};

using Point = std::array<Expr, 3>;

/// Builds tapes. What is computed twice becomes one node, and constants are folded in double.
class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Expr constant(double value) { return nodeFor({.value = value}); }
  Expr uniform(int slot) {
    return nodeFor({.op = Op::Uniform, .value = static_cast<double>(slot)});
  }
  Expr make(Op op, std::initializer_list<Expr> operands = {});
  Point point() { return {make(Op::X), make(Op::Y), make(Op::Z)}; }

  const std::vector<Node>& nodes() const { return nodes_; }
  /// For each node, whether the outputs depend on it.
  std::vector<bool> neededFor(std::initializer_list<Expr> outputs) const;
  Tape tapeOf(std::initializer_list<Expr> outputs) const;

 private:
  Expr nodeFor(const Node& node);
  std::optional<Expr> simplified(const Node& node);

  std::vector<Node> nodes_;
  std::map<std::tuple<Op, std::array<std::uint32_t, 3>, std::uint64_t>, std::uint32_t> places_;
};

/// An operand beside an Expr, where a plain number will do.
struct Operand {
  Operand(Expr given) : expr(given) {}
  Operand(double given) : number(given) {}

  Expr in(Graph& graph) const { return expr.graph != nullptr ? expr : graph.constant(number); }

  Expr expr;
  double number = 0;
};

inline Expr unary(Op op, Expr a) { return a.graph->make(op, {a}); }
/// One of the two is an Expr.
Expr binary(Op op, Operand a, Operand b);
Expr select(Expr condition, Operand ifSo, Operand otherwise);

inline Expr operator-(Expr a) { return unary(Op::Negate, a); }
inline Expr operator+(Operand a, Operand b) { return binary(Op::Add, a, b); }
inline Expr operator-(Operand a, Operand b) { return binary(Op::Subtract, a, b); }
inline Expr operator*(Operand a, Operand b) { return binary(Op::Multiply, a, b); }
inline Expr operator/(Operand a, Operand b) { return binary(Op::Divide, a, b); }
inline Expr isLess(Operand a, Operand b) { return binary(Op::Less, a, b); }
inline Expr minOf(Operand a, Operand b) { return binary(Op::Min, a, b); }
inline Expr maxOf(Operand a, Operand b) { return binary(Op::Max, a, b); }

}  // namespace isoscope
