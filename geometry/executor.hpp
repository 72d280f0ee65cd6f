#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "core/grid.hpp"
#include "core/mesh.hpp"
#include "core/progress.hpp"
#include "core/sample_type.hpp"

namespace isoscope {

/// What an algorithm needs to be written once for both processors. Functions passed in are small
/// copyable structs with an ISOSCOPE_HD call operator; `name` labels the launch in errors.
///
///   Buffer<T>                    move-only memory: reset(size, purpose), data(), size()
///   Word                         the word of its bit planes
///   rowLength(width, type)       how many samples a volume's row takes up
///   forEach(name, dims, f)       f(point) for every point of a box, in any order
///   forEachIndex(name, count, f) f(0) ... f(count - 1), in any order; f may be large
///   reduce<T>(name, count, f)    T{} + f(0) + ... + f(count - 1), the same on every run
///   histogram(name, dims, n, f)  how often f(point) is each of 0 ... n - 1; negative is left out
///   exclusiveScan(counts, n)     in place, of MeshCounts, std::uint32_t or std::uint64_t
///   zero(memory, bytes)          within its memory
///   copy(to, from, bytes)        within its memory, or between that and the host's
///   copyRows(to, ..., rows)      between its memory and the host's, with a pitch in bytes on each
///   beginRange(name), endRange() nested marks for a profiler; see Stages
///   finish()                     waits for all earlier work; reduce and histogram do so too
///
/// forEachIndex takes a Progress last, and forEach may. Once that is cancelled they throw
/// Cancelled: a GPU before it starts, a CPU part-way too.
template <class E>
concept Executor = requires(E executor, MeshCounts* counts, std::uint64_t* numbers, void* memory,
                            std::size_t bytes) {
  typename E::template Buffer<int>;
  requires std::unsigned_integral<typename E::Word>;
  { E::rowLength(1, SampleType{}) } -> std::same_as<std::int64_t>;
  executor.exclusiveScan(counts, bytes);
  executor.exclusiveScan(numbers, bytes);
  executor.zero(memory, bytes);
  executor.copy(memory, memory, bytes);
  executor.copyRows(memory, bytes, memory, bytes, bytes, bytes);
  executor.finish();
};

/// A value from the executor's memory, after all earlier work.
template <Executor E, class T>
T fetch(E& executor, const T* source) {
  T value{};
  executor.copyRows(&value, sizeof(T), source, sizeof(T), sizeof(T), 1);
  executor.finish();
  return value;
}

/// Scans `size` counts in place. Returns their total, which it also leaves in one more entry.
template <Executor E, std::unsigned_integral Count>
Count scanWithTotal(E& executor, Count* counts, std::size_t size) {
  executor.zero(counts + size, sizeof *counts);
  executor.exclusiveScan(counts, size + 1);
  return fetch(executor, counts + size);
}

}  // namespace isoscope
