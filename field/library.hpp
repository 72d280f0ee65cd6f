#pragma once

#include <span>
#include <string_view>

#include "field/graph.hpp"

// The functions that formulas can call, in terms of a tape's operations.
namespace isoscope {

struct LibraryFunction {
  static constexpr int kAnyNumber = 1'000'000;

  std::string_view name;
  /// How many arguments it takes.
  int least;
  int most;
  Expr (*build)(std::span<const Expr>);
};

std::span<const LibraryFunction> libraryFunctions();

/// Whole powers are products, and a root of odd degree takes negative numbers.
Expr powerOf(Expr base, Expr exponent);
/// With the sign of `divisor`, so that it repeats across zero.
Expr remainderOf(Expr value, Expr divisor);

}  // namespace isoscope
