#pragma once

#include <array>

#include "geometry/pyramid_levels.hpp"

// Dyken, Ziegler, Theobalt and Seidel, "High-speed Marching Cubes using HistoPyramids" (2008), with
// the 2×2×2 blocks and narrow levels of Smistad, Elster and Lindseth, "Real-Time Surface Extraction
// and Visualization of Medical Images using OpenCL and GPUs" (2012): triangle counts are summed up
// a pyramid, and one thread for each triangle walks down to its cell.
namespace isoscope {

/// The triangles in a node of level 1.
struct SumOfCells {
  CellCases cells;

  ISOSCOPE_HD std::uint64_t operator()(glm::ivec3 node) const {
    return cells.trianglesIn(cells.at(node));
  }
};

/// The triangles in a node of a higher level.
template <class Count>
struct SumOfNodes {
  PyramidLevel below;

  ISOSCOPE_HD std::uint64_t operator()(glm::ivec3 node) const {
    if (!CellCases::isWithin(node, below.dims)) return 0;
    const Octet<Count> children = below.childrenOf<Count>(node);
    return children.sum();
  }
};

template <class Count, class Sum>
struct FillOctet {
  PyramidLevel level;
  Sum sumOf;

  ISOSCOPE_HD void operator()(glm::ivec3 parent) const {
    Octet<Count> octet{};
    for (int child = 0; child < 8; ++child) {
      octet.counts[child] = static_cast<Count>(sumOf(2 * parent + cornerOffset(child)));
    }
    level.childrenOf<Count>(parent) = octet;
  }
};

template <class Writer>
struct EmitTriangle {
  Pyramid pyramid;
  Writer writer;

  ISOSCOPE_HD void operator()(std::int64_t index) const {
    const TriangleInCell found = pyramid.find(index);
    const CellCase triangles = pyramid.cells.lookup->cases[found.caseIndex];
    writer.writeTriangle(found.cell, triangles.triangle(found.index), index);
  }
};

/// A method for ClassicExtractor.
template <Executor E>
class Histopyramid {
 public:
  std::uint64_t countTriangles(const ClassicJob<E>& job) {
    job.stages.begin("pyramid");
    pyramid_ = {.cells = job.cells};
    addLevel<std::uint8_t>(job, SumOfCells{job.cells});
    while (countOf(top().dims) > 1) {
      visitCountType(pyramid_.top, [&]<class Count>(Count) { addLevelOver<Count>(job); });
    }
    triangles_ = visitCountType(pyramid_.top, [&]<class Count>(Count) {
      return fetch(job.executor, static_cast<const Octet<Count>*>(top().octets)).sum();
    });
    return triangles_;
  }

  template <class Writer>
  void emit(const ClassicJob<E>& job, const Writer& writer) {
    job.stages.begin("emit");
    job.executor.forEachIndex("emit triangles", static_cast<std::int64_t>(triangles_),
                              EmitTriangle<Writer>{pyramid_, writer}, job.progress);
  }

 private:
  const PyramidLevel& top() const { return pyramid_.levels[pyramid_.top]; }

  template <class Below>
  void addLevelOver(const ClassicJob<E>& job) {
    visitCountType(pyramid_.top + 1, [&]<class Count>(Count) {
      // Only the pairs of types that occur get a kernel.
      if constexpr (sizeof(Count) == sizeof(Below) || sizeof(Count) == 2 * sizeof(Below)) {
        addLevel<Count>(job, SumOfNodes<Below>{top()});
      }
    });
  }

  template <class Count, class Sum>
  void addLevel(const ClassicJob<E>& job, Sum sumOf) {
    const glm::ivec3 dims = ((pyramid_.top == 0 ? job.cells.dims : top().dims) + 1) / 2;
    auto& memory = memory_.at(++pyramid_.top);
    memory.reset(countOf(dims) * sizeof(Octet<Count>), job.kPurpose);
    pyramid_.levels[pyramid_.top] = {memory.data(), dims};
    job.executor.forEach("sum the pyramid", dims, FillOctet<Count, Sum>{top(), sumOf},
                         job.progress);
  }

  std::array<typename E::template Buffer<std::byte>, Pyramid::kMaxLevels> memory_;
  Pyramid pyramid_{};
  std::uint64_t triangles_ = 0;
};

}  // namespace isoscope
