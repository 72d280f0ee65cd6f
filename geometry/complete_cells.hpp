#pragma once

#include "geometry/bit_planes.hpp"
#include "geometry/executor.hpp"

namespace isoscope {

template <class T, class Word>
struct MarkCompleteCells {
  Samples<const T> samples;
  Lattice lattice;
  Word* complete;

  ISOSCOPE_HD void operator()(glm::ivec3 word) const {
    const glm::ivec3 first{word.x * kWordBits<Word>, word.y, word.z};
    const UsableCells<Word> withinWalls{lattice.dims};
    Word cells = withinWalls.at(first).cells;
    for (int x = 0; x <= kWordBits<Word>; ++x) {
      for (int row = 0; row < 4; ++row) {
        if (isMissing(samples[lattice.sampleNear(first + glm::ivec3{x, row & 1, row >> 1})])) {
          cells &= lowBits<Word>(x - 1) | ~lowBits<Word>(x + 1);
        }
      }
    }
    complete[flatIndex(word, withinWalls.wordDims())] = cells;
  }
};

/// Remembers which cells of a view have no missing corner; that does not depend on the level.
template <Executor E>
class CompleteCells {
  using Word = typename E::Word;

 public:
  /// Until find() is called for the view, every cell within the lattice counts as usable.
  UsableCells<Word> usableIn(const View& view, const Lattice& lattice) const {
    return {lattice.dims, view == view_ ? words_.data() : nullptr};
  }

  /// For when an extractor has met a missing sample.
  void find(E& executor, const SampleArray& array, const View& view);

 private:
  View view_;
  typename E::template Buffer<Word> words_;
};

template <Executor E>
void CompleteCells<E>::find(E& executor, const SampleArray& array, const View& view) {
  const Lattice lattice{view, array.dims};
  const glm::ivec3 wordDims = UsableCells<Word>{lattice.dims}.wordDims();
  view_ = {};
  words_.reset(countOf(wordDims), "the map of missing samples");
  visitSampleType(array.type, [&]<class T>(T) {
    if constexpr (std::is_floating_point_v<T>) {
      executor.forEach(
          "mark complete cells", wordDims,
          MarkCompleteCells<T, Word>{lattice.samplesOf<T>(array), lattice, words_.data()});
    }
  });
  view_ = view;
}

}  // namespace isoscope
