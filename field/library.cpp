#include "field/library.hpp"

#include <cmath>
#include <numbers>

namespace isoscope {
namespace {

using Arguments = std::span<const Expr>;

constexpr int kAny = LibraryFunction::kAnyNumber;

Expr absOf(Expr a) { return unary(Op::Abs, a); }
Expr rootOf(Expr a) { return unary(Op::Sqrt, a); }
Expr logOf(Expr a) { return unary(Op::Log, a); }
Expr expOf(Expr a) { return unary(Op::Exp, a); }
Expr floorOf(Expr a) { return unary(Op::Floor, a); }
Expr mixOf(Expr from, Expr to, Expr share) { return from + (to - from) * share; }
Expr clamped(Expr value, Operand low, Operand high) { return minOf(maxOf(value, low), high); }
Expr withSignOf(Expr sign, Expr size) { return select(isLess(sign, 0), -size, size); }

Expr wholePower(Expr base, int exponent) {
  if (exponent < 0) return 1 / wholePower(base, -exponent);
  if (exponent == 0) return base.graph->constant(1);
  const Expr half = wholePower(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}

template <Op Operation>
Expr direct(Arguments a) {
  return unary(Operation, a[0]);
}

template <Op Operation>
Expr folded(Arguments a) {
  Expr result = a[0];
  for (const Expr next : a.subspan(1)) result = binary(Operation, result, next);
  return result;
}

Expr lengthOf(Arguments a) {
  Expr sum = a[0] * a[0];
  for (const Expr next : a.subspan(1)) sum = sum + next * next;
  return rootOf(sum);
}

// The last argument is how near two values have to be to blend.
template <int Sign>
Expr smoothLeast(Arguments a) {
  const Expr width = maxOf(a.back(), 1e-30);
  Expr result = Sign * a[0];
  for (const Expr given : a.subspan(1, a.size() - 2)) {
    const Expr next = Sign * given;
    const Expr nearness = maxOf(1 - absOf(result - next) / width, 0);
    result = minOf(result, next) - nearness * nearness * (width * 0.25);
  }
  return Sign * result;
}

Expr signOf(Arguments a) { return select(isLess(0, a[0]), 1, select(isLess(a[0], 0), -1, a[0])); }

Expr smoothStep(Arguments a) {
  const Expr share = clamped((a[2] - a[0]) / (a[1] - a[0]), 0, 1);
  return share * share * (3 - 2 * share);
}

Expr tangentAngle(Arguments a) { return binary(Op::Atan2, a[0], a.size() > 1 ? Operand{a[1]} : 1); }

// Gradient noise (Perlin 2002, "Improving noise"), with a hash in place of the tables.
class Noise {
 public:
  explicit Noise(Arguments point) : point_(point) {}

  Expr value() { return across(0, point_[0].graph->constant(0)); }

 private:
  // Interpolates along `axis` and those after it. The corner's earlier axes are in `seed`.
  Expr across(std::size_t axis, Expr seed) {
    if (axis == point_.size()) return atCorner(seed);
    const Expr cell = floorOf(point_[axis]);
    const Expr within = point_[axis] - cell;
    const auto side = [&](double step) {
      offsets_.at(axis) = within - step;
      return across(axis + 1, binary(Op::Hash, seed, cell + step));
    };
    const Expr low = side(0);
    const Expr high = side(1);
    return mixOf(low, high, within * within * within * (within * (within * 6 - 15) + 10));
  }

  Expr atCorner(Expr seed) const {
    Expr sum = seed * offsets_[0];
    for (std::size_t axis = 1; axis < point_.size(); ++axis) {
      sum = sum + binary(Op::Hash, seed, static_cast<double>(axis)) * offsets_.at(axis);
    }
    return sum;
  }

  Arguments point_;
  std::array<Expr, 4> offsets_;
};

constexpr LibraryFunction kFunctions[] = {
    {"sin", 1, 1, direct<Op::Sin>},
    {"cos", 1, 1, direct<Op::Cos>},
    {"tan", 1, 1, [](Arguments a) { return direct<Op::Sin>(a) / direct<Op::Cos>(a); }},
    {"cot", 1, 1, [](Arguments a) { return direct<Op::Cos>(a) / direct<Op::Sin>(a); }},
    {"sec", 1, 1, [](Arguments a) { return 1 / direct<Op::Cos>(a); }},
    {"csc", 1, 1, [](Arguments a) { return 1 / direct<Op::Sin>(a); }},
    {"asin", 1, 1, direct<Op::Asin>},
    {"arcsin", 1, 1, direct<Op::Asin>},
    {"acos", 1, 1, direct<Op::Acos>},
    {"arccos", 1, 1, direct<Op::Acos>},
    {"atan", 1, 2, tangentAngle},
    {"arctan", 1, 2, tangentAngle},
    {"atan2", 2, 2, tangentAngle},
    {"sinh", 1, 1, [](Arguments a) { return (expOf(a[0]) - expOf(-a[0])) * 0.5; }},
    {"cosh", 1, 1, [](Arguments a) { return (expOf(a[0]) + expOf(-a[0])) * 0.5; }},
    {"tanh", 1, 1, direct<Op::Tanh>},
    {"asinh", 1, 1,
     [](Arguments a) { return withSignOf(a[0], logOf(absOf(a[0]) + rootOf(a[0] * a[0] + 1))); }},
    {"acosh", 1, 1, [](Arguments a) { return logOf(a[0] + rootOf(a[0] * a[0] - 1)); }},
    {"atanh", 1, 1, [](Arguments a) { return logOf((1 + a[0]) / (1 - a[0])) * 0.5; }},
    {"exp", 1, 1, direct<Op::Exp>},
    {"ln", 1, 1, direct<Op::Log>},
    {"log", 1, 1, direct<Op::Log>},
    {"log2", 1, 1, [](Arguments a) { return logOf(a[0]) * std::numbers::log2e; }},
    {"log10", 1, 1, [](Arguments a) { return logOf(a[0]) * std::numbers::log10e; }},
    {"sqrt", 1, 1, direct<Op::Sqrt>},
    {"cbrt", 1, 1, [](Arguments a) { return powerOf(a[0], a[0].graph->constant(1.0 / 3)); }},
    {"pow", 2, 2, [](Arguments a) { return powerOf(a[0], a[1]); }},
    {"length", 1, kAny, lengthOf},
    {"hypot", 1, kAny, lengthOf},
    {"abs", 1, 1, direct<Op::Abs>},
    {"sign", 1, 1, signOf},
    {"sgn", 1, 1, signOf},
    {"floor", 1, 1, direct<Op::Floor>},
    {"ceil", 1, 1, [](Arguments a) { return -floorOf(-a[0]); }},
    {"round", 1, 1, [](Arguments a) { return withSignOf(a[0], floorOf(absOf(a[0]) + 0.5)); }},
    {"fract", 1, 1, [](Arguments a) { return a[0] - floorOf(a[0]); }},
    {"mod", 2, 2, [](Arguments a) { return remainderOf(a[0], a[1]); }},
    {"min", 2, kAny, folded<Op::Min>},
    {"max", 2, kAny, folded<Op::Max>},
    {"smin", 3, kAny, smoothLeast<1>},
    {"smooth_union", 3, kAny, smoothLeast<1>},
    {"smax", 3, kAny, smoothLeast<-1>},
    {"mix", 3, 3, [](Arguments a) { return mixOf(a[0], a[1], a[2]); }},
    {"lerp", 3, 3, [](Arguments a) { return mixOf(a[0], a[1], a[2]); }},
    {"clamp", 3, 3, [](Arguments a) { return clamped(a[0], a[1], a[2]); }},
    {"step", 2, 2, [](Arguments a) { return binary(Op::LessOrEqual, a[0], a[1]); }},
    {"smoothstep", 3, 3, smoothStep},
    {"if", 3, 3, [](Arguments a) { return select(a[0], a[1], a[2]); }},
    {"noise", 1, 4, [](Arguments a) { return Noise{a}.value(); }}};

}  // namespace

std::span<const LibraryFunction> libraryFunctions() { return kFunctions; }

Expr powerOf(Expr base, Expr exponent) {
  const std::optional<double> fixed = exponent.constant();
  if (!fixed) {
    return base.constant() == std::numbers::e ? expOf(exponent) : binary(Op::Power, base, exponent);
  }
  if (std::abs(*fixed) <= 64 && *fixed == std::round(*fixed)) {
    return wholePower(base, static_cast<int>(*fixed));
  }
  if (*fixed == 0.5) return rootOf(base);
  for (int degree = 3; degree <= 15; degree += 2) {
    const double numerator = std::round(*fixed * degree);
    if (std::abs(*fixed * degree - numerator) >= 1e-12) continue;
    const Expr size = binary(Op::Power, absOf(base), exponent);
    return std::fmod(numerator, 2) == 0 ? size : withSignOf(base, size);
  }
  return binary(Op::Power, base, exponent);
}

Expr remainderOf(Expr value, Expr divisor) { return value - divisor * floorOf(value / divisor); }

}  // namespace isoscope
