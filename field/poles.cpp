#include "field/poles.hpp"

#include <algorithm>
#include <cmath>

namespace isoscope {
namespace {

bool canHavePoles(const Tape& tape) {
  const auto varies = tape.dependence({1, 1, 1});
  return !tape.has(Op::Voxel) && std::ranges::any_of(tape.nodes, [&](const Node& node) {
    return (node.op == Op::Divide && varies[node.all[1]] != 0) ||
           (node.op == Op::Power && varies[node.all[0]] != 0);
  });
}

// Closing in on a root makes the values small, on a jump leaves them, and on a pole makes them
// grow.
template <class Function>
std::optional<glm::dvec3> poleBetween(glm::dvec3 low, glm::dvec3 high, const Function& excess) {
  const double before = std::min(-excess(low), excess(high));
  for (int round = 0; round < 30; ++round) {
    const glm::dvec3 middle = (low + high) / 2.0;
    (excess(middle) < 0 ? low : high) = middle;
  }
  const double after = std::max(-excess(low), excess(high));
  const double nearer = std::min(-excess(low), excess(high));
  return after > 1000 * before && nearer > before ? std::optional{low} : std::nullopt;
}

}  // namespace

double valueAt(const Tape& tape, const kernel::Inputs& inputs, glm::dvec3 point) {
  std::vector<double> values(tape.nodes.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto& [op, operands, value] = tape.nodes[index];
    if (op == Op::Constant) {
      values[index] = value;
    } else if (op == Op::Uniform) {
      values[index] = inputs.uniforms[static_cast<int>(value)];
    } else if (op <= Op::Z) {
      values[index] = point[static_cast<int>(op) - static_cast<int>(Op::X)];
    } else {
      values[index] = resultOf(op, values[operands[0]], values[operands[1]], values[operands[2]]);
    }
  }
  return values[tape.outputs[0]];
}

std::optional<glm::dvec3> findPole(const Tape& tape, const kernel::Inputs& inputs, const Box& box,
                                   double level) {
  constexpr int kLines = 48;
  constexpr int kSteps = 47;
  if (!canHavePoles(tape)) return std::nullopt;
  const auto excess = [&](glm::dvec3 point) { return valueAt(tape, inputs, point) - level; };
  for (int line = 0; line < kLines; ++line) {
    // Irrational steps spread the lines, and keep them off planes of symmetry.
    glm::dvec3 share{std::fmod(0.4 + line * 0.8191725, 1), std::fmod(0.4 + line * 0.6710436, 1),
                     std::fmod(0.4 + line * 0.5497005, 1)};
    glm::dvec3 last{0};
    double lastExcess = 0;
    for (int step = 0; step <= kSteps; ++step) {
      share[line % 3] = static_cast<double>(step) / kSteps;
      const glm::dvec3 point = box.low + share * (box.high - box.low);
      const double here = excess(point);
      if (here * lastExcess < 0) {
        const auto pole =
            here < 0 ? poleBetween(point, last, excess) : poleBetween(last, point, excess);
        if (pole) return pole;
      }
      last = point;
      lastExcess = here;
    }
  }
  return std::nullopt;
}

}  // namespace isoscope
