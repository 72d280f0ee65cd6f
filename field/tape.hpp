#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace isoscope {

/// The few operations that all formulas come down to, in order of their number of operands.
enum class Op : std::uint8_t {
  Constant,
  /// A number that may change without compiling: t, a parameter.
  Uniform,
  X,
  Y,
  Z,
  /// The volume's sample at this point of its grid.
  Voxel,

  Negate,
  Abs,
  Sqrt,
  Floor,
  Sin,
  Cos,
  Asin,
  Acos,
  Tanh,
  Exp,
  Log,

  Add,
  Subtract,
  Multiply,
  Divide,
  Min,
  Max,
  /// Comparisons give 1 or 0.
  Less,
  LessOrEqual,
  Equal,
  Atan2,
  Power,
  Hash,

  /// The second operand if the first is not 0, else the third.
  Select,
  /// The volume, interpolated at a point of its index space.
  Sample
};

constexpr int operandCount(Op op) {
  return (op >= Op::Negate ? 1 : 0) + (op >= Op::Add ? 1 : 0) + (op >= Op::Select ? 1 : 0);
}

/// What an operation means, for float and double. It has operands, and is not Sample.
template <class Real>
Real resultOf(Op op, Real a, Real b, Real c);

struct Node {
  Op op = Op::Constant;
  /// Places of earlier nodes.
  std::array<std::uint32_t, 3> all{};
  /// Of a Constant; of a Uniform, its slot.
  double value = 0;

  std::span<const std::uint32_t> operands() const {
    return {all.data(), static_cast<std::size_t>(operandCount(op))};
  }
};

/// A computation without branches, in which every node is needed.
struct Tape {
  std::vector<Node> nodes;
  std::vector<std::uint32_t> outputs;

  bool has(Op op) const;
  /// A set of bits for each node: all that its leaves have. Those of X, Y and Z are given; a Voxel
  /// has them all.
  std::vector<unsigned> dependence(std::array<unsigned, 3> ofCoordinates) const;
};

/// Slots of uniforms.
namespace slot {
inline constexpr int kTime = 0;
inline constexpr int kSheetLevel = 1;
inline constexpr int kSheetThickness = 2;
/// Three rows of four.
inline constexpr int kWorldToIndex = 3;
/// The longest edge of a cell, in world units.
inline constexpr int kCellSize = 15;
inline constexpr int kFirstParameter = 16;
}  // namespace slot

/// What a backend compiles.
struct FieldTapes {
  /// One output.
  Tape value;
  /// The value, and a world direction in which it rises as fast. Empty if normals are to come from
  /// the samples.
  Tape slope;
};

}  // namespace isoscope
