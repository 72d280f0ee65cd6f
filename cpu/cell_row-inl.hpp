// Reads the bits around a row of cells.
#if defined(ISOSCOPE_CELL_ROW) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOSCOPE_CELL_ROW
#undef ISOSCOPE_CELL_ROW
#else
#define ISOSCOPE_CELL_ROW
#endif

#include <hwy/highway.h>

#include <array>

#include "cpu/row_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;
inline constexpr int kBits = kWordBits<Word>;

/// The lanes that are set, as the low bits of a word.
template <class Tag>
HWY_INLINE Word bitsOf(Tag tag, hn::Mask<Tag> mask) {
  Word bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Starts to fetch what lies `bytes` past `base`, which need not be a valid address.
HWY_INLINE void prefetch(const void* base, std::size_t bytes) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(base) + bytes;
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// The four rows of bits around a row of cells, with the last row standing in beyond the lattice.
/// A `side` is y + 2 z within the cell.
class CellRow {
 public:
  HWY_INLINE CellRow(const RowJob& job, int y, int z)
      : job_(job),
        y_(y),
        z_(z),
        words_(job.usable.wordDims().x),
        hasMissing_(job.usable.complete != nullptr) {
    const glm::ivec3 dims = job.lattice.dims;
    const std::int64_t row = job.rowAt(y, z);
    const std::int64_t nextY = y + 1 < dims.y ? 1 : 0;
    const std::int64_t nextZ = z + 1 < dims.z ? dims.y : 0;
    rows_ = {row, row + nextY, row + nextZ, row + nextY + nextZ};
    for (int side = 0; side < 4; ++side) bits_[side] = job.bits + rows_[side] * words_;
    const UsableCells<Word> withinLattice{dims};
    usable_ = {withinLattice.at({0, y, z}), withinLattice.at({(words_ - 1) * kBits, y, z})};
  }

  HWY_INLINE int words() const { return words_; }
  HWY_INLINE std::int64_t row(int side = 0) const { return rows_[side]; }
  HWY_INLINE const Word* bits(int side) const { return bits_[side]; }

  /// Calls `visit(word)` in order of x. The row has been counted.
  template <class Visit>
  HWY_INLINE void forBusyWords(Visit visit) const {
    const std::uint32_t busy = job_.summaries[row()].busyWords;
    for (int first = 0; first < words_; first += 32) {
      for (auto left = busy & lowBits<std::uint32_t>(words_ - first); left != 0; left &= left - 1) {
        visit(first + std::countr_zero(left));
      }
    }
  }

  /// Corners beyond the row's end are arbitrary.
  HWY_INLINE CornerPlanes<Word> planes(int word) const {
    CornerPlanes<Word> planes;
    for (int side = 0; side < 4; ++side)
      planes.setRow(side, bits_[side][word], bits_[side][word + 1]);
    return planes;
  }

  HWY_INLINE EdgesAndCells<Word> usable(int word) const {
    if (HWY_UNLIKELY(hasMissing_)) return usableOfSide(word, 0);
    return usable_[word + 1 == words_ ? 1 : 0];
  }

  HWY_INLINE EdgesAndCells<Word> usableOfSide(int word, int side) const {
    return usableAt(job_, word * kBits, y_ + (side & 1), z_ + (side >> 1));
  }

 private:
  HWY_NOINLINE static EdgesAndCells<Word> usableAt(const RowJob& job, int x, int y, int z) {
    return job.usable.at({x, y, z});
  }

  const RowJob& job_;
  int y_;
  int z_;
  int words_;
  bool hasMissing_;
  // Without missing samples: of any word but the last, and of the last.
  std::array<EdgesAndCells<Word>, 2> usable_;
  std::array<std::int64_t, 4> rows_{};
  std::array<const Word*, 4> bits_{};
};

}  // namespace isoscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
