#pragma once

#include <string_view>

#include "field/graph.hpp"

namespace isoscope {

/// What a piece of a formula comes to.
struct Term {
  Term(Expr value) : number(value) {}

  /// Of a condition, 1 or 0.
  Expr number;
  /// Of a condition: negative where it holds and positive elsewhere, and if it can be, continuous.
  std::optional<Expr> region;
  /// Of a == b: a - b.
  std::optional<Expr> difference;
  /// Whether it is a condition with no brackets around it.
  bool isBare = false;
  /// Whether the region is about the distance to its edge.
  bool isDistance = false;
  /// Whether the region takes two values of the position to be exactly equal, as few samples are.
  bool hasEquation = false;
};

bool readsVoxel(Expr value);

/// `sign` is one of < > <= >= == !=.
Term compared(std::string_view sign, Expr a, Expr b);
Term negated(const Term& term);
Term both(const Term& a, const Term& b);
Term either(const Term& a, const Term& b);

}  // namespace isoscope
