#include "field/calculus.hpp"

namespace isoscope {
namespace {

// None is exactly zero, whatever it is multiplied by.
using Derivative = std::optional<Expr>;

Expr sampleAt(const Point& world) {
  Graph& graph = *world[0].graph;
  const auto index = [&](int row) {
    const auto entry = [&](int column) {
      return graph.uniform(slot::kWorldToIndex + 4 * row + column);
    };
    Expr sum = entry(3);
    for (int column = 0; column < 3; ++column) sum = sum + entry(column) * world.at(column);
    return sum;
  };
  return graph.make(Op::Sample, {index(0), index(1), index(2)});
}

// The tape's outputs with `point` for x, y and z.
std::vector<Expr> evaluatedAt(const Tape& tape, const Point& point) {
  Graph& graph = *point[0].graph;
  std::vector<Expr> made;
  const auto remade = [&](const Node& node) {
    switch (node.op) {
      case Op::Constant:
        return graph.constant(node.value);
      case Op::Uniform:
        return graph.uniform(static_cast<int>(node.value));
      case Op::X:
        return point[0];
      case Op::Y:
        return point[1];
      case Op::Z:
        return point[2];
      case Op::Voxel:
        return sampleAt(point);
      default:
        break;
    }
    const auto [a, b, c] = node.all;
    if (operandCount(node.op) == 1) return graph.make(node.op, {made[a]});
    if (operandCount(node.op) == 2) return graph.make(node.op, {made[a], made[b]});
    return graph.make(node.op, {made[a], made[b], made[c]});
  };
  for (const Node& node : tape.nodes) made.push_back(remade(node));
  std::vector<Expr> outputs;
  outputs.reserve(tape.outputs.size());
  for (const std::uint32_t output : tape.outputs) outputs.push_back(made[output]);
  return outputs;
}

// By central differences over one sample.
Expr slopeOfSample(Point at, int axis) {
  const Expr middle = at.at(axis);
  const auto shifted = [&](double shift) {
    at.at(axis) = middle + shift;
    return middle.graph->make(Op::Sample, {at[0], at[1], at[2]});
  };
  const Expr after = shifted(1);
  return (after - shifted(-1)) * 0.5;
}

// How fast `result` changes with its operand at `place`.
Derivative partialOf(Op op, Expr result, const Point& operands, int place) {
  const auto [a, b, c] = operands;
  Graph& graph = *result.graph;
  const bool isFirst = place == 0;
  switch (op) {
    case Op::Negate:
      return graph.constant(-1);
    case Op::Abs:
      return select(isLess(a, 0), -1, 1);
    case Op::Sqrt:
      return 0.5 / result;
    case Op::Sin:
      return unary(Op::Cos, a);
    case Op::Cos:
      return -unary(Op::Sin, a);
    case Op::Asin:
      return 1 / unary(Op::Sqrt, 1 - a * a);
    case Op::Acos:
      return -1 / unary(Op::Sqrt, 1 - a * a);
    case Op::Tanh:
      return 1 - result * result;
    case Op::Exp:
      return result;
    case Op::Log:
      return 1 / a;
    case Op::Add:
      return graph.constant(1);
    case Op::Subtract:
      return graph.constant(isFirst ? 1 : -1);
    case Op::Multiply:
      return isFirst ? b : a;
    case Op::Divide:
      return isFirst ? 1 / b : -result * (1 / b);
    case Op::Atan2:
      return (isFirst ? b : -a) / (a * a + b * b);
    case Op::Power:
      return isFirst ? b * binary(Op::Power, a, b - 1) : result * unary(Op::Log, a);
    case Op::Sample:
      return slopeOfSample(operands, place);
    default:
      return std::nullopt;  // it only steps
  }
}

// Forward, so that the branch which a choice leaves out cannot spoil the result with a NaN.
Derivative derivativeOf(Expr result, const std::vector<Derivative>& earlier) {
  Graph& graph = *result.graph;
  const Node node = graph.nodes()[result.index];
  const Point operands{{{&graph, node.all[0]}, {&graph, node.all[1]}, {&graph, node.all[2]}}};
  const auto chosenBy = [&](Expr condition, int ifSo, int otherwise) -> Derivative {
    const Derivative one = earlier[node.all.at(ifSo)];
    const Derivative other = earlier[node.all.at(otherwise)];
    if (!one && !other) return std::nullopt;
    const Expr zero = graph.constant(0);
    return select(condition, one.value_or(zero), other.value_or(zero));
  };
  if (node.op == Op::Select) return chosenBy(operands[0], 1, 2);
  if (node.op == Op::Min) return chosenBy(isLess(operands[0], operands[1]), 0, 1);
  if (node.op == Op::Max) return chosenBy(isLess(operands[1], operands[0]), 0, 1);

  Derivative sum;
  for (int place = 0; place < operandCount(node.op); ++place) {
    const Derivative inner = earlier[node.all.at(place)];
    if (!inner) continue;
    const Derivative outer = partialOf(node.op, result, operands, place);
    if (outer) sum = sum ? *sum + *outer * *inner : *outer * *inner;
  }
  return sum;
}

// The formula and its gradient, as four outputs.
Tape withGradient(const Tape& formula) {
  Graph graph;
  const Expr value = evaluatedAt(formula, graph.point())[0];
  const Point gradient = gradientOf(value);
  return graph.tapeOf({value, gradient[0], gradient[1], gradient[2]});
}

}  // namespace

Point gradientOf(Expr value) {
  Graph& graph = *value.graph;
  const Point point = graph.point();
  const std::vector<bool> isNeeded = graph.neededFor({value});
  const auto along = [&](int axis) {
    std::vector<Derivative> all(value.index + 1);
    for (std::uint32_t index = 0; index <= value.index; ++index) {
      if (!isNeeded[index]) continue;
      all[index] =
          index == point.at(axis).index ? graph.constant(1) : derivativeOf({&graph, index}, all);
    }
    return all.back().value_or(graph.constant(0));
  };
  return {along(0), along(1), along(2)};
}

FieldTapes surfaceTapes(const Tape& formula) {
  return {formula, formula.has(Op::Voxel) ? Tape{} : withGradient(formula)};
}

// A point is in the sheet if a step of half the thickness toward the surface crosses it. Dividing
// by the gradient would be cheaper, but is wrong where that changes, and finds walls at poles.
FieldTapes sheetTapes(const Tape& formula) {
  Graph graph;
  const Point point = graph.point();
  const Tape slope = withGradient(formula);
  const std::vector<Expr> here = evaluatedAt(slope, point);
  const Expr level = graph.uniform(slot::kSheetLevel);
  const Expr side = select(isLess(here[0], level), -1, 1);
  // Scaled first, as the squares of a steep or flat gradient are beyond float.
  const Expr size = unary(Op::Abs, here[1]) + unary(Op::Abs, here[2]) + unary(Op::Abs, here[3]);
  const Point scaled{here[1] / size, here[2] / size, here[3] / size};
  const Expr length =
      unary(Op::Sqrt, scaled[0] * scaled[0] + scaled[1] * scaled[1] + scaled[2] * scaled[2]);
  const auto afterStep = [&](double shareOfThickness) {
    const Expr step = graph.uniform(slot::kSheetThickness) * shareOfThickness * side / length;
    Point end = point;
    for (int axis = 0; axis < 3; ++axis) {
      end.at(axis) = point.at(axis) - select(isLess(0, length), step * scaled.at(axis), 0);
    }
    return end;
  };
  const Point foot = afterStep(0.5);
  const auto beyond = [&](const Point& end) {
    return side * (evaluatedAt(formula, end)[0] - level);
  };
  // The shorter step finds what is so thin that the longer comes out on its other side.
  const Expr atFoot = beyond(foot);
  const Expr value = minOf(atFoot, beyond(afterStep(0.25)));
  if (formula.has(Op::Voxel)) return {graph.tapeOf({value}), {}};
  const std::vector<Expr> there = evaluatedAt(slope, foot);
  return {graph.tapeOf({value}),
          graph.tapeOf({atFoot, side * there[1], side * there[2], side * there[3]})};
}

}  // namespace isoscope
