#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/sample_type.hpp"
#include "io/read_options.hpp"

namespace isoscope::io {

inline constexpr ByteOrder kNativeOrder =
    std::endian::native == std::endian::little ? ByteOrder::Little : ByteOrder::Big;

/// The types that files hold: those of SampleType, in its order, then those that are converted.
enum class StoredType {
  UInt8,
  Int8,
  UInt16,
  Int16,
  UInt32,
  Int32,
  Float32,
  Float64,
  UInt64,
  Int64,
  Float16,
  /// A byte, true unless it is 0.
  Bool
};

constexpr StoredType storedTypeOf(SampleType type) { return static_cast<StoredType>(type); }
static_assert(storedTypeOf(kSampleTypes.back()) == StoredType::Float64);

/// Calls `visitor(T{})` with the C++ type of `type`, or for Float16 and Bool with that of its bits.
template <class Visitor>
decltype(auto) visitStoredType(StoredType type, Visitor&& visitor) {
  if (type == StoredType::UInt64) return visitor(std::uint64_t{});
  if (type == StoredType::Int64) return visitor(std::int64_t{});
  if (type == StoredType::Float16) return visitor(std::uint16_t{});
  if (type == StoredType::Bool) return visitor(std::uint8_t{});
  return visitSampleType(static_cast<SampleType>(type), visitor);
}

inline std::size_t sizeOf(StoredType type) {
  return visitStoredType(type, [](auto value) { return sizeof value; });
}

}  // namespace isoscope::io
