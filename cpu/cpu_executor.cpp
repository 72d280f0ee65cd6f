#include "cpu/cpu_executor.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_scan.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstring>

namespace isoscope {
namespace {

template <class T>
void scanInPlace(T* counts, std::size_t size) {
  const auto scanPiece = [counts](const auto& range, T sum, bool isFinal) {
    for (std::size_t index = range.begin(); index < range.end(); ++index) {
      const T own = counts[index];
      if (isFinal) counts[index] = sum;
      sum = sum + own;
    }
    return sum;
  };
  tbb::parallel_scan(tbb::blocked_range<std::size_t>{0, size, 1 << 14}, T{}, scanPiece,
                     std::plus<>{});
}

}  // namespace

int CpuExecutor::threadCount() { return tbb::this_task_arena::max_concurrency(); }

void CpuExecutor::forRanges(std::int64_t count, std::int64_t grain,
                            const std::function<void(std::int64_t, std::int64_t)>& work) {
  tbb::parallel_for(tbb::blocked_range<std::int64_t>{0, count, static_cast<std::size_t>(grain)},
                    [&](const auto& range) { work(range.begin(), range.end()); });
}

void CpuExecutor::forShortRanges(std::int64_t count, const Progress& progress,
                                 const std::function<void(std::int64_t, std::int64_t)>& work) {
  constexpr std::int64_t kPiece = 1 << 14;
  progress.throwIfCancelled();
  forRanges(count, 256, [&](std::int64_t begin, std::int64_t end) {
    for (; begin < end; begin += kPiece) {
      progress.throwIfCancelled();
      work(begin, std::min(begin + kPiece, end));
    }
  });
}

void CpuExecutor::exclusiveScan(MeshCounts* counts, std::size_t size) { scanInPlace(counts, size); }

void CpuExecutor::exclusiveScan(std::uint32_t* counts, std::size_t size) {
  scanInPlace(counts, size);
}

void CpuExecutor::exclusiveScan(std::uint64_t* counts, std::size_t size) {
  scanInPlace(counts, size);
}

void CpuExecutor::copy(void* to, const void* from, std::size_t bytes) {
  forRanges(static_cast<std::int64_t>(bytes), 1 << 22, [=](std::int64_t begin, std::int64_t end) {
    std::memcpy(static_cast<char*>(to) + begin, static_cast<const char*>(from) + begin,
                end - begin);
  });
}

void CpuExecutor::copyRows(void* to, std::size_t toPitch, const void* from, std::size_t fromPitch,
                           std::size_t width, std::size_t rows) {
  forRanges(static_cast<std::int64_t>(rows), 256, [=](std::int64_t begin, std::int64_t end) {
    for (std::int64_t row = begin; row < end; ++row) {
      std::memcpy(static_cast<char*>(to) + row * toPitch,
                  static_cast<const char*>(from) + row * fromPitch, width);
    }
  });
}

}  // namespace isoscope
