// Reduces samples to one bit each.
#if defined(ISOSCOPE_CLASSIFY_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_CLASSIFY_ROWS
#undef ISOSCOPE_CLASSIFY_ROWS
#else
#define ISOSCOPE_CLASSIFY_ROWS
#endif

#include <algorithm>
#include <array>

#include "cpu/cell_row-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

/// In bytes. The processor's own prefetching does not keep enough reads in flight.
inline constexpr std::size_t kClassifyLookAhead = 2048;

/// Which of 64 consecutive samples are below `threshold`.
template <class T>
HWY_INLINE Word samplesBelow(const T* samples, T threshold, bool& metMissing) {
  const hn::CappedTag<T, kBits> tag;
  const auto limit = hn::Set(tag, threshold);
  Word below = 0;
  auto missing = hn::FirstN(tag, 0);
  for (std::size_t lane = 0; lane < kBits; lane += hn::Lanes(tag)) {
    const auto values = hn::LoadU(tag, samples + lane);
    below |= bitsOf(tag, hn::Lt(values, limit)) << lane;
    if constexpr (std::is_floating_point_v<T>) missing = hn::Or(missing, hn::IsNaN(values));
  }
  if constexpr (std::is_floating_point_v<T>) metMissing |= !hn::AllFalse(tag, missing);
  return below;
}

/// The high bits of the word at `x`. `row` is the view's row of samples that is nearest to it.
template <class T>
HWY_INLINE Word classifyWord(const RowJob& job, const T* row, int x, bool& metMissing) {
  const Lattice& lattice = job.lattice;
  const int first = x - lattice.pad;
  const T* samples = nullptr;
  std::array<T, kBits> gathered;
  if (lattice.step == 1 && first >= 0 && first + kBits - 1 <= lattice.lastSample.x) {
    samples = row + first;
    for (std::size_t line = 0; line < sizeof(T); ++line) {
      prefetch(samples, kClassifyLookAhead + 64 * line);
    }
  } else {
    for (int bit = 0; bit < kBits; ++bit) {
      gathered[bit] = row[clampIndex(first + bit, lattice.lastSample.x) * lattice.step];
    }
    samples = gathered.data();
  }
  const Word below = samplesBelow(samples, static_cast<T>(job.level.threshold), metMissing);
  return job.level.inverted ? below : ~below;
}

template <class T>
bool classifyRows(const RowJob& shared, RowRun run) {
  const RowJob job = shared;  // a local copy, which the stores below cannot alias
  const auto samples = job.lattice.samplesOf<T>(job.array);
  const glm::ivec3 bricks = bricksCovering(job.lattice.dims);
  const int words = job.usable.wordDims().x;
  Word* bits = job.bits + job.rowAt(run.firstY, run.z) * words;
  bool metMissing = false;
  for (int y = run.firstY; y < run.endY; ++y) {
    glm::ivec3 point{0, y, run.z};
    const T* rowSamples = &samples[job.lattice.sampleNear(point)];
    const std::int64_t firstBrick = flatIndex(point / brickSize(), bricks);
    for (int word = 0; word < words; ++word, point.x += kBits) {
      Sides sides = kBothSides;
      if (job.brickSides != nullptr) {
        sides = job.brickSides[firstBrick + 2 * word] |
                job.brickSides[firstBrick + std::min(2 * word + 1, bricks.x - 1)];
      }
      *bits++ = sides == kBothSides
                    ? withPadding(classifyWord(job, rowSamples, point.x, metMissing), job.lattice,
                                  point, job.level.insideIsHigh)
                    : allOrNone<Word>(sides == kHighSide);
    }
  }
  return metMissing;
}

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
