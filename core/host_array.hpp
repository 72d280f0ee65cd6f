#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/array.hpp"

namespace isoscope {

/// The bytes that this process can still take, under the machine's and its container's limits.
std::uint64_t availableHostMemory();

struct HostMemory {
  /// 64-byte aligned. Throws LimitError, naming `purpose`, when the memory is not there: Linux
  /// would grant it and kill the process later.
  static void* allocate(std::size_t bytes, std::string_view purpose);
  static void release(void* memory);
};

template <class T>
using HostArray = Array<T, HostMemory>;

}  // namespace isoscope
