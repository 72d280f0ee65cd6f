#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>

#include "core/portable.hpp"

// Relaxed atomic operations on an executor's memory, for functions that both processors run. Those
// that change a value return what it was before.
namespace isoscope::atomic {

template <class T>
concept Word = std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>;

#ifdef __CUDA_ARCH__
template <Word T>
using Native = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;

template <Word T>
ISOSCOPE_HD T add(T* target, T value) {
  return atomicAdd(reinterpret_cast<Native<T>*>(target), Native<T>{value});
}

/// Stores `value` if the target holds `expected`.
template <Word T>
ISOSCOPE_HD T replace(T* target, T expected, T value) {
  return atomicCAS(reinterpret_cast<Native<T>*>(target), Native<T>{expected}, Native<T>{value});
}

template <Word T>
ISOSCOPE_HD T min(T* target, T value) {
  return atomicMin(reinterpret_cast<Native<T>*>(target), Native<T>{value});
}

template <Word T>
ISOSCOPE_HD T max(T* target, T value) {
  return atomicMax(reinterpret_cast<Native<T>*>(target), Native<T>{value});
}

template <Word T>
ISOSCOPE_HD T load(T* source) {
  return *static_cast<volatile T*>(source);
}

/// Any value that the source has held during this launch. It may come from the nearest cache, so
/// all threads can afford to peek at one address.
template <Word T>
ISOSCOPE_HD T peek(T* source) {
  return __ldca(reinterpret_cast<const Native<T>*>(source));
}

template <Word T>
ISOSCOPE_HD void store(T* target, T value) {
  *static_cast<volatile T*>(target) = value;
}
#else
template <Word T>
ISOSCOPE_HD T add(T* target, T value) {
  return std::atomic_ref{*target}.fetch_add(value, std::memory_order_relaxed);
}

template <Word T>
ISOSCOPE_HD T replace(T* target, T expected, T value) {
  std::atomic_ref{*target}.compare_exchange_strong(expected, value, std::memory_order_relaxed);
  return expected;
}

template <Word T>
ISOSCOPE_HD T min(T* target, T value) {
  const std::atomic_ref shared{*target};
  T before = shared.load(std::memory_order_relaxed);
  while (value < before &&
         !shared.compare_exchange_weak(before, value, std::memory_order_relaxed)) {
  }
  return before;
}

template <Word T>
ISOSCOPE_HD T max(T* target, T value) {
  const std::atomic_ref shared{*target};
  T before = shared.load(std::memory_order_relaxed);
  while (value > before &&
         !shared.compare_exchange_weak(before, value, std::memory_order_relaxed)) {
  }
  return before;
}

template <Word T>
ISOSCOPE_HD T load(T* source) {
  return std::atomic_ref{*source}.load(std::memory_order_relaxed);
}

template <Word T>
ISOSCOPE_HD T peek(T* source) {
  return load(source);
}

template <Word T>
ISOSCOPE_HD void store(T* target, T value) {
  std::atomic_ref{*target}.store(value, std::memory_order_relaxed);
}
#endif

}  // namespace isoscope::atomic
