// Highway compiles this file once per instruction set.
#include "cpu/tape_kernels.hpp"

#include <limits>
#include <numbers>

#include "field/kernel_parts.hpp"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS HWY_SSSE3  // as in row_kernels.cpp
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/tape_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE::tape {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kWidestVector>;
using Vector = hn::Vec<Floats>;
using Mask = hn::Mask<Floats>;

inline Vector all(float value) { return hn::Set(Floats{}, value); }
inline Mask isBelow(Vector size, float limit) { return hn::Lt(hn::Abs(size), all(limit)); }
inline Mask isPositiveAndNormal(Vector a) {
  return hn::And(hn::Ge(a, all(std::numeric_limits<float>::min())), isBelow(a, 3e38F));
}
inline Vector oneIf(Mask mask) { return hn::IfThenElseZero(mask, all(1)); }

inline Vector hashOf(Vector a, Vector b) {
  const hn::RebindToUnsigned<Floats> words;
  const auto factor = [&](int index) { return hn::Set(words, kernel::kHashFactors[index]); };
  const auto first = hn::BitCast(words, hn::Add(a, all(0)));
  const auto second = hn::BitCast(words, hn::Add(b, all(0)));
  auto mixed = hn::Add(hn::Mul(hn::Xor(first, hn::ShiftRight<15>(first)), factor(0)),
                       hn::Add(second, factor(2)));
  mixed = hn::Mul(hn::Xor(mixed, hn::ShiftRight<16>(mixed)), factor(1));
  mixed = hn::Mul(hn::Xor(mixed, hn::ShiftRight<13>(mixed)), factor(2));
  mixed = hn::ShiftRight<8>(hn::Xor(mixed, hn::ShiftRight<16>(mixed)));
  const Vector whole = hn::ConvertTo(Floats{}, hn::BitCast(hn::RebindToSigned<Floats>{}, mixed));
  return hn::Sub(hn::Mul(whole, all(0x1p-23F)), all(1));
}

inline Vector angleOf(Vector y, Vector x) {
  const Vector halfTurn = hn::CopySign(all(std::numbers::pi_v<float>), y);
  const Vector near = hn::Atan(Floats{}, hn::Div(y, x));
  return hn::IfThenElse(hn::Lt(x, all(0)), hn::Add(near, halfTurn), near);
}

// Where Highway's approximation holds. The other operations are exact everywhere.
template <Op Operation>
HWY_INLINE bool isInDomain(Vector a, Vector b) {
  const auto everywhere = [](Mask mask) { return hn::AllTrue(Floats{}, mask); };
  if constexpr (Operation == Op::Sin || Operation == Op::Cos) {
    return everywhere(isBelow(a, 30000));
  } else if constexpr (Operation == Op::Asin || Operation == Op::Acos) {
    return everywhere(isBelow(a, 1));
  } else if constexpr (Operation == Op::Tanh) {
    return everywhere(isBelow(a, 1e30F));
  } else if constexpr (Operation == Op::Exp) {
    return everywhere(hn::And(hn::Lt(a, all(87)), isBelow(a, 1e6F)));
  } else if constexpr (Operation == Op::Log) {
    return everywhere(isPositiveAndNormal(a));
  } else if constexpr (Operation == Op::Atan2) {
    return everywhere(hn::And(isPositiveAndNormal(hn::Abs(b)), isBelow(hn::Div(a, b), 1e30F)));
  } else if constexpr (Operation == Op::Power) {
    // The error grows with the logarithm of the result.
    return everywhere(isPositiveAndNormal(a)) &&
           everywhere(isBelow(hn::Mul(b, hn::Log(Floats{}, a)), 40));
  } else {
    return true;
  }
}

template <Op Operation>
HWY_INLINE Vector vectorResult(Vector a, Vector b, Vector c) {
  const Floats floats;
  switch (Operation) {
    case Op::Negate:
      return hn::Neg(a);
    case Op::Abs:
      return hn::Abs(a);
    case Op::Sqrt:
      return hn::Sqrt(a);
    case Op::Floor:
      return hn::Floor(a);
    case Op::Sin:
      return hn::Sin(floats, a);
    case Op::Cos:
      return hn::Cos(floats, a);
    case Op::Asin:
      return hn::Asin(floats, a);
    case Op::Acos:
      return hn::Acos(floats, a);
    case Op::Tanh:
      return hn::Tanh(floats, a);
    case Op::Exp:
      return hn::Exp(floats, a);
    case Op::Log:
      return hn::Log(floats, a);
    case Op::Add:
      return hn::Add(a, b);
    case Op::Subtract:
      return hn::Sub(a, b);
    case Op::Multiply:
      return hn::Mul(a, b);
    case Op::Divide:
      return hn::Div(a, b);
    case Op::Min:
      return hn::IfThenElse(hn::Or(hn::Lt(a, b), hn::IsNaN(a)), a, b);
    case Op::Max:
      return hn::IfThenElse(hn::Or(hn::Gt(a, b), hn::IsNaN(a)), a, b);
    case Op::Less:
      return oneIf(hn::Lt(a, b));
    case Op::LessOrEqual:
      return oneIf(hn::Le(a, b));
    case Op::Equal:
      return oneIf(hn::Eq(a, b));
    case Op::Atan2:
      return angleOf(a, b);
    case Op::Power:
      return hn::Exp(floats, hn::Mul(b, hn::Log(floats, a)));
    case Op::Hash:
      return hashOf(a, b);
    default:
      return hn::IfThenElse(hn::Eq(a, all(0)), c, b);
  }
}

// Arithmetic is so quick that working out its operands' addresses would double its time.
template <Op Operation, bool FirstIsRow, bool SecondIsRow>
HWY_INLINE void applyArithmetic(const float* HWY_RESTRICT a, const float* HWY_RESTRICT b,
                                float* HWY_RESTRICT result, std::ptrdiff_t count) {
  const Floats floats;
  const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(floats));
#pragma GCC unroll 4
  for (std::ptrdiff_t x = 0; x < count; x += lanes) {
    const Vector first = hn::Load(floats, FirstIsRow ? a + x : a);
    const Vector second = hn::Load(floats, SecondIsRow ? b + x : b);
    hn::Store(vectorResult<Operation>(first, second, first), floats, result + x);
  }
}

template <Op Operation>
void applyToRow(const RowOperand* operands, float* result, int count) {
  if constexpr (Operation >= Op::Add && Operation <= Op::Multiply) {
    const float* a = operands[0].values;
    const float* b = operands[1].values;
    if (operands[0].indexMask == 0) {
      applyArithmetic<Operation, false, true>(a, b, result, count);
    } else if (operands[1].indexMask == 0) {
      applyArithmetic<Operation, true, false>(a, b, result, count);
    } else {
      applyArithmetic<Operation, true, true>(a, b, result, count);
    }
    return;
  }
  const Floats floats;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  const RowOperand a = operands[0];
  const RowOperand b = operands[operandCount(Operation) > 1 ? 1 : 0];
  const RowOperand c = operands[operandCount(Operation) > 2 ? 2 : 0];
  const auto at = [](RowOperand operand, int x) {
    return operand.values + (x & operand.indexMask);
  };
  for (int x = 0; x < count; x += lanes) {
    const Vector first = hn::Load(floats, at(a, x));
    const Vector second = hn::Load(floats, at(b, x));
    if (isInDomain<Operation>(first, second)) {
      hn::Store(vectorResult<Operation>(first, second, hn::Load(floats, at(c, x))), floats,
                result + x);
      continue;
    }
    for (int lane = x; lane < x + lanes; ++lane) {
      result[lane] = resultOf(Operation, *at(a, lane), *at(b, lane), *at(c, lane));
    }
  }
}

constexpr int kFirstOp = static_cast<int>(Op::Negate);

template <int... Offsets>
constexpr auto tableOf(std::integer_sequence<int, Offsets...> /*offsets*/) {
  return std::array{applyToRow<static_cast<Op>(kFirstOp + Offsets)>...};
}

}  // namespace isoscope::HWY_NAMESPACE::tape

namespace isoscope::HWY_NAMESPACE {
namespace {

RowOperation operationFor(Op op) {
  static constexpr auto kTable = tape::tableOf(
      std::make_integer_sequence<int, static_cast<int>(Op::Sample) - tape::kFirstOp>{});
  return kTable.at(static_cast<int>(op) - tape::kFirstOp);
}

void streamRow(const float* from, float* to, int count) {
  const tape::Floats floats;
  const auto lanes = static_cast<int>(tape::hn::Lanes(floats));
  int x = 0;
  for (; x < count && reinterpret_cast<std::uintptr_t>(to + x) % (lanes * sizeof(float)) != 0;
       ++x) {
    to[x] = from[x];
  }
  for (; x + lanes <= count; x += lanes)
    tape::hn::Stream(tape::hn::LoadU(floats, from + x), floats, to + x);
  for (; x < count; ++x) to[x] = from[x];
}

TapeKernels kernelsOfTape() {
  return {operationFor, streamRow, [] { hwy::FlushStream(); }};
}

}  // namespace
}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoscope {

HWY_EXPORT(kernelsOfTape);

TapeKernels tapeKernels() { return HWY_DYNAMIC_DISPATCH(kernelsOfTape)(); }

}  // namespace isoscope
#endif
