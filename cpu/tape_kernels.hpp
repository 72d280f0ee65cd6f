#pragma once

#include "field/tape.hpp"

namespace isoscope {

/// No instruction set takes more floats at once. Rows are aligned to as many, and padded to them.
inline constexpr int kWidestVector = 16;

struct RowOperand {
  const float* values = nullptr;
  /// All ones for a row. 0 for one vector of equal values, which stands for a row of them.
  int indexMask = 0;
};

/// resultOf() along a row. `result` is none of the operands.
using RowOperation = void (*)(const RowOperand* operands, float* result, int count);

struct TapeKernels {
  /// Of an operation with operands, but for Sample.
  RowOperation (*operationFor)(Op op);
  /// Copies past the cache, to memory of any alignment. flush() ends a run of such copies.
  void (*stream)(const float* from, float* to, int count);
  void (*flush)();
};

/// For the best instruction set of this processor.
TapeKernels tapeKernels();

}  // namespace isoscope
