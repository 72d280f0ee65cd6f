#include "field/tape.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "field/kernel_parts.hpp"

namespace isoscope {

template <class Real>
Real resultOf(Op op, Real a, Real b, Real c) {
  switch (op) {
    case Op::Negate:
      return -a;
    case Op::Abs:
      return std::abs(a);
    case Op::Sqrt:
      return std::sqrt(a);
    case Op::Floor:
      return std::floor(a);
    case Op::Sin:
      return std::sin(a);
    case Op::Cos:
      return std::cos(a);
    case Op::Asin:
      return std::asin(a);
    case Op::Acos:
      return std::acos(a);
    case Op::Tanh:
      return std::tanh(a);
    case Op::Exp:
      return std::exp(a);
    case Op::Log:
      return std::log(a);
    case Op::Add:
      return a + b;
    case Op::Subtract:
      return a - b;
    case Op::Multiply:
      return a * b;
    case Op::Divide:
      return a / b;
    case Op::Min:
      return a < b || std::isnan(a) ? a : b;
    case Op::Max:
      return a > b || std::isnan(a) ? a : b;
    case Op::Less:
      return static_cast<Real>(a < b);
    case Op::LessOrEqual:
      return static_cast<Real>(a <= b);
    case Op::Equal:
      return static_cast<Real>(a == b);
    case Op::Atan2:
      return std::atan2(a, b);
    case Op::Power:
      return std::pow(a, b);
    case Op::Hash:
      return kernel::hash(static_cast<float>(a), static_cast<float>(b));
    case Op::Select:
      return a != 0 ? b : c;
    default:
      throw std::logic_error("this operation takes more than its operands");
  }
}

template float resultOf(Op, float, float, float);
template double resultOf(Op, double, double, double);

bool Tape::has(Op op) const { return std::ranges::find(nodes, op, &Node::op) != nodes.end(); }

std::vector<unsigned> Tape::dependence(std::array<unsigned, 3> ofCoordinates) const {
  const auto [x, y, z] = ofCoordinates;
  std::vector<unsigned> sets;
  for (const Node& node : nodes) {
    unsigned set = node.op == Op::Voxel ? x | y | z : 0;
    if (node.op >= Op::X && node.op <= Op::Z) {
      set = ofCoordinates.at(static_cast<int>(node.op) - static_cast<int>(Op::X));
    }
    for (const std::uint32_t operand : node.operands()) set |= sets[operand];
    sets.push_back(set);
  }
  return sets;
}

}  // namespace isoscope
