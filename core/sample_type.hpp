#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace isoscope {

/// The types that kernels read directly. Readers convert anything else to one of these.
enum class SampleType { UInt8, Int8, UInt16, Int16, UInt32, Int32, Float32, Float64 };

inline constexpr std::array kSampleTypes{
    SampleType::UInt8,  SampleType::Int8,  SampleType::UInt16,  SampleType::Int16,
    SampleType::UInt32, SampleType::Int32, SampleType::Float32, SampleType::Float64};

/// Calls `visitor(T{})` with the C++ type of `type`.
template <class Visitor>
decltype(auto) visitSampleType(SampleType type, Visitor&& visitor) {
  switch (type) {
    case SampleType::UInt8:
      return visitor(std::uint8_t{});
    case SampleType::Int8:
      return visitor(std::int8_t{});
    case SampleType::UInt16:
      return visitor(std::uint16_t{});
    case SampleType::Int16:
      return visitor(std::int16_t{});
    case SampleType::UInt32:
      return visitor(std::uint32_t{});
    case SampleType::Int32:
      return visitor(std::int32_t{});
    case SampleType::Float32:
      return visitor(float{});
    case SampleType::Float64:
      break;
  }
  return visitor(double{});
}

template <class T>
constexpr SampleType sampleTypeOf() {
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? SampleType::Float32 : SampleType::Float64;
  } else {
    static_assert(sizeof(T) <= 4);
    return kSampleTypes[sizeof(T) / 2 * 2 + (std::is_signed_v<T> ? 1 : 0)];
  }
}

constexpr bool isInteger(SampleType type) { return type < SampleType::Float32; }

std::size_t bytesPerSample(SampleType type);

/// "uint8" ... "float64", as in NumPy.
std::string_view nameOf(SampleType type);
std::optional<SampleType> sampleTypeNamed(std::string_view name);

}  // namespace isoscope
