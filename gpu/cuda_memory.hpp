#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/array.hpp"

namespace isoscope {

std::uint64_t availableDeviceMemory();

/// Memory on the card. Running out is a MemoryError that names `purpose` and the sizes.
struct DeviceMemory {
  static void* allocate(std::size_t bytes, std::string_view purpose);
  static void release(void* memory);
};

/// Host memory that kernels can write, at the same address.
struct PinnedMemory {
  static void* allocate(std::size_t bytes, std::string_view purpose);
  static void release(void* memory);
};

template <class T>
using DeviceArray = Array<T, DeviceMemory>;
template <class T>
using PinnedArray = Array<T, PinnedMemory>;

}  // namespace isoscope
