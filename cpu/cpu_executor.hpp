#pragma once

#include <cstring>
#include <functional>
#include <mutex>
#include <numeric>
#include <vector>

#include "geometry/executor.hpp"

namespace isoscope {

/// The Executor on oneTBB.
class CpuExecutor {
 public:
  template <class T>
  using Buffer = HostArray<T>;
  using Word = std::uint64_t;

  static std::int64_t rowLength(int width, SampleType /*type*/) { return width; }
  static int threadCount();

  /// Calls `work(begin, end)` on all cores for pieces of 0 ... count, split down to about `grain`.
  static void forRanges(std::int64_t count, std::int64_t grain,
                        const std::function<void(std::int64_t, std::int64_t)>& work);

  template <class Function>
  static void forEach(const char* /*name*/, glm::ivec3 dims, Function function) {
    forRanges(countOf(dims), 64,
              [&](std::int64_t begin, std::int64_t end) { visit(dims, begin, end, function); });
  }

  template <class Function>
  static void forEach(const char* /*name*/, glm::ivec3 dims, Function function,
                      const Progress& progress) {
    forShortRanges(countOf(dims), progress, [&](std::int64_t begin, std::int64_t end) {
      visit(dims, begin, end, function);
    });
  }

  template <class Function>
  static void forEachIndex(const char* /*name*/, std::int64_t count, Function function,
                           const Progress& progress) {
    forShortRanges(count, progress, [&](std::int64_t begin, std::int64_t end) {
      const Function own = function;  // which the stores below cannot alias
      for (std::int64_t index = begin; index < end; ++index) own(index);
    });
  }

  template <class T, class Function>
  static T reduce(const char* /*name*/, std::int64_t count, Function function) {
    // Fixed blocks keep the order of floating-point sums the same on every run.
    constexpr std::int64_t kBlock = 4096;
    std::vector<T> sums(divideRoundingUp(count, kBlock));
    forRanges(std::ssize(sums), 1, [&](std::int64_t begin, std::int64_t end) {
      for (std::int64_t block = begin; block < end; ++block) {
        T sum{};
        const std::int64_t stop = std::min(count, (block + 1) * kBlock);
        for (std::int64_t index = block * kBlock; index < stop; ++index)
          sum = sum + function(index);
        sums[block] = sum;
      }
    });
    return std::accumulate(sums.begin(), sums.end(), T{});
  }

  template <class Function>
  static std::vector<std::uint64_t> histogram(const char* /*name*/, glm::ivec3 dims, int bins,
                                              Function binOf) {
    std::vector<std::uint64_t> counts(bins);
    std::mutex mutex;
    forRanges(countOf(dims), 1 << 18, [&](std::int64_t begin, std::int64_t end) {
      // Neighbours often share a bin; taking turns over copies keeps their additions independent.
      constexpr int kCopies = 4;
      std::vector<std::uint64_t> own(static_cast<std::size_t>(bins + 1) * kCopies);
      visit(dims, begin, end, [binOf, tally = own.data() + kCopies](glm::ivec3 point) {
        ++tally[binOf(point) * kCopies + (point.x & (kCopies - 1))];
      });
      const std::scoped_lock lock{mutex};
      for (int slot = 0; slot < bins * kCopies; ++slot)
        counts[slot / kCopies] += own[slot + kCopies];
    });
    return counts;
  }

  static void exclusiveScan(MeshCounts* counts, std::size_t size);
  static void exclusiveScan(std::uint32_t* counts, std::size_t size);
  static void exclusiveScan(std::uint64_t* counts, std::size_t size);
  static void copy(void* to, const void* from, std::size_t bytes);
  static void copyRows(void* to, std::size_t toPitch, const void* from, std::size_t fromPitch,
                       std::size_t width, std::size_t rows);
  static void zero(void* memory, std::size_t bytes) { std::memset(memory, 0, bytes); }
  static void beginRange(const char* /*name*/) {}
  static void endRange() {}
  static void finish() {}

 private:
  // forRanges, in pieces short enough to notice soon that `progress` is cancelled.
  static void forShortRanges(std::int64_t count, const Progress& progress,
                             const std::function<void(std::int64_t, std::int64_t)>& work);

  // The points of `dims` whose flat indices are begin ... end, row by row.
  template <class Function>
  static void visit(glm::ivec3 dims, std::int64_t begin, std::int64_t end, Function function) {
    while (begin < end) {
      const glm::ivec3 first = coordinatesOf(begin, dims);
      const auto stop = static_cast<int>(std::min<std::int64_t>(dims.x, first.x + end - begin));
      for (int x = first.x; x < stop; ++x) function(glm::ivec3{x, first.y, first.z});
      begin += stop - first.x;
    }
  }
};

static_assert(Executor<CpuExecutor>);

}  // namespace isoscope
