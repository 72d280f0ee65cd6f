#include "field/term.hpp"

#include "field/calculus.hpp"

namespace isoscope {
namespace {

// Puts a sample at which the two sides are equal on the side that the operator names.
constexpr double kTieBreak = 1e-20;

Term condition(Expr holds, std::optional<Expr> region) {
  Term term{holds};
  term.region = region;
  term.isBare = true;
  return term;
}

// A plain max of regions whose values differ in scale would let the gentler one replace samples
// beside the other's edge, and terrace it.
Expr distanceOf(const Term& term, Expr region) {
  if (term.isDistance) return region;
  const auto [x, y, z] = gradientOf(region);
  const Expr slope = minOf(unary(Op::Sqrt, x * x + y * y + z * z), 1e12);
  return region / select(isLess(0, slope), slope, 1);
}

// A scan has no such distance. It keeps its values but for the last cell before the cut, over which
// they fade to zero.
Expr cutBy(Expr scanned, Expr distance) {
  const Expr depth = minOf(-distance / scanned.graph->uniform(slot::kCellSize), 1);
  const Expr outside = maxOf(maxOf(unary(Op::Abs, scanned) * -depth, scanned), kTieBreak);
  return select(isLess(0, depth), scanned * depth, outside);
}

}  // namespace

bool readsVoxel(Expr value) { return value.graph->tapeOf({value}).has(Op::Voxel); }

Term compared(std::string_view sign, Expr a, Expr b) {
  if (sign == "<") return condition(isLess(a, b), a - b + kTieBreak);
  if (sign == "<=") return condition(binary(Op::LessOrEqual, a, b), a - b - kTieBreak);
  if (sign == ">") return compared("<", b, a);
  if (sign == ">=") return compared("<=", b, a);
  const Expr equal = binary(Op::Equal, a, b);
  Term term = condition(equal, 1 - 2 * equal);
  term.hasEquation = !readsVoxel(equal);
  if (sign == "!=") return negated(term);
  term.difference = a - b;
  return term;
}

Term negated(const Term& term) {
  Term result = condition(select(term.number, 0, 1),
                          term.region ? std::optional{-*term.region} : std::nullopt);
  result.isDistance = term.isDistance;
  result.hasEquation = term.hasEquation;
  return result;
}

Term both(const Term& a, const Term& b) {
  Term result = condition(select(a.number, select(b.number, 1, 0), 0), std::nullopt);
  result.hasEquation = a.hasEquation || b.hasEquation;
  if (!a.region || !b.region) return result;
  const bool firstScans = readsVoxel(*a.region);
  const bool secondScans = readsVoxel(*b.region);
  if (firstScans && secondScans) {
    result.region = maxOf(*a.region, *b.region);
  } else if (firstScans) {
    result.region = cutBy(*a.region, distanceOf(b, *b.region));
  } else if (secondScans) {
    result.region = cutBy(*b.region, distanceOf(a, *a.region));
  } else {
    result.region = maxOf(distanceOf(a, *a.region), distanceOf(b, *b.region));
    result.isDistance = true;
  }
  return result;
}

Term either(const Term& a, const Term& b) { return negated(both(negated(a), negated(b))); }

}  // namespace isoscope
