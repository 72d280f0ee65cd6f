#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <limits>
#include <type_traits>

#include "core/vertex.hpp"
#include "geometry/lattice.hpp"
#include "geometry/level.hpp"

namespace isoscope {

/// Makes the vertex of a crossing edge: its position by linear interpolation, its normal from
/// central differences. It uses no operation that rounds differently on CPU and GPU.
template <class T>
class VertexPlacer {
  // Holds every sample exactly.
  using Real = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;
  using Difference = std::conditional_t<sizeof(T) <= 2, int, Real>;
  // Stands for infinity, with room for the sums below.
  static constexpr Real kHuge = std::numeric_limits<Real>::max() / 16;

 public:
  VertexPlacer(const SampleArray& array, const Lattice& lattice, const StoredLevel& level)
      : samples_(lattice.samplesOf<T>(array)),
        lattice_(lattice),
        level_(static_cast<Real>(bounded(level.value))),
        levelRemainder_(static_cast<Real>(bounded(level.value) - level_)),
        outward_(level.risesInward ? -1 : 1),
        firstInner_(lattice.firstReadable + 1),
        innerCount_(lattice.lastReadable - firstInner_) {
    const auto stride = samples_.stride;
    if ((stride.x + stride.y + stride.z) * Block::kLongestSide <= std::numeric_limits<int>::max()) {
      blockInnerCount_ = glm::max(innerCount_ - 1, 0);
    }
  }

  /// The vertex on the edge from `point` along `axis`. Neither end is missing.
  ISOSCOPE_HD Vertex operator()(glm::ivec3 point, int axis) const {
    Vertex vertex;
    return quickly(point, axis, vertex) ? vertex : carefully(point, axis);
  }

  /// The same for the usual edge. Returns false, and writes nothing, for one that needs care.
  ISOSCOPE_HD bool quickly(glm::ivec3 point, int axis, Vertex& vertex) const {
    const glm::ivec3 start = point - lattice_.pad;
    return hasAllNeighbours(start, unitAlong(axis)) &&
           fromNeighbours(&samples_[start], samples_.stride, start, axis, vertex);
  }

  /// What the edges near a point share. Within it offsets take 32 bits.
  struct Block {
    static constexpr int kLongestSide = 32;

    glm::ivec3 start;
    const T* first;
    /// The box of points whose three edges all have their neighbours, from `start`.
    glm::ivec3 firstInner;
    glm::uvec3 innerCount;
  };

  ISOSCOPE_HD Block blockAt(glm::ivec3 point) const {
    const glm::ivec3 start = point - lattice_.pad;
    return {start, &samples_[start], firstInner_ - start, blockInnerCount_};
  }

  /// As quickly(), for the point `within` a block. It turns down a few more edges.
  ISOSCOPE_HD bool quicklyIn(const Block& block, glm::ivec3 within, int axis,
                             Vertex& vertex) const {
    const glm::uvec3 inner{within - block.firstInner};
    const bool isInner = inner.x < block.innerCount.x && inner.y < block.innerCount.y &&
                         inner.z < block.innerCount.z;
    const glm::uvec3 stride{samples_.stride};
    return isInner && fromNeighbours(block.first + (within.x * stride.x + within.y * stride.y +
                                                    within.z * stride.z),
                                     stride, block.start + within, axis, vertex);
  }

  /// For the rest: walls, missing neighbours, and values whose differences float cannot hold.
  ISOSCOPE_COLD Vertex carefully(glm::ivec3 point, int edgeAxis) const {
    const glm::ivec3 along = unitAlong(edgeAxis);
    const glm::ivec3 start = point - lattice_.pad;
    const glm::ivec3 end = start + along;
    if (pick(start, along) < 0) return cap(end, -along);
    if (pick(end, along) > pick(lattice_.lastSample, along)) return cap(start, along);

    const T from = samples_[start];
    const T to = samples_[end];
    const float share = shareOfEdge(from, to);
    glm::dvec3 gradient{0};
    for (int axis = 0; axis < 3; ++axis) {
      const glm::ivec3 across = unitAlong(axis);
      gradient += glm::dvec3{across} * (differenceAt(start, across) * (1 - double{share}) +
                                        differenceAt(end, across) * share);
    }
    gradient = agreeingWithEdge(gradient, double{finite(to)} - finite(from), along);
    const double size = std::fabs(gradient.x) + std::fabs(gradient.y) + std::fabs(gradient.z);
    const glm::vec3 direction =
        size > 0 ? glm::vec3{gradient / size} : glm::vec3{to > from ? along : -along};
    return {positionOf(start, shiftAlong(along, share)), packNormal(direction * outward_)};
  }

 private:
  ISOSCOPE_HD static glm::ivec3 unitAlong(int axis) { return {axis == 0, axis == 1, axis == 2}; }

  ISOSCOPE_HD static glm::vec3 shiftAlong(glm::ivec3 along, float share) {
    return {along.x != 0 ? share : 0, along.y != 0 ? share : 0, along.z != 0 ? share : 0};
  }

  template <class Scalar>
  ISOSCOPE_HD static Scalar bounded(Scalar value) {
    const Scalar atMost = value > kHuge ? kHuge : value;
    return atMost < -kHuge ? -kHuge : atMost;
  }

  ISOSCOPE_HD static Real finite(T sample) {
    return std::is_integral_v<T> ? static_cast<Real>(sample) : bounded(static_cast<Real>(sample));
  }

  ISOSCOPE_HD static Difference difference(T to, T from) {
    return static_cast<Difference>(to) - static_cast<Difference>(from);
  }

  // Selecting keeps a vector in registers, where indexing it by a variable would not.
  template <class Scalar>
  ISOSCOPE_HD static Scalar pick(glm::vec<3, Scalar> vector, glm::ivec3 along) {
    const Scalar xOrY = along.x != 0 ? vector.x : vector.y;
    return along.z != 0 ? vector.z : xOrY;
  }

  ISOSCOPE_HD bool hasAllNeighbours(glm::ivec3 start, glm::ivec3 along) const {
    const glm::ivec3 inner = start - firstInner_;
    const glm::ivec3 beyond = innerCount_ - 1 - inner - along;
    return (inner.x | inner.y | inner.z | beyond.x | beyond.y | beyond.z) >= 0;
  }

  ISOSCOPE_HD float shareOfEdge(T from, T to) const {
    const Real rise = (level_ - finite(from)) + levelRemainder_;
    const auto share = static_cast<float>(rise / (finite(to) - finite(from)));
    const float atLeast = share > lattice_.margin ? share : lattice_.margin;
    return atLeast < 1 - lattice_.margin ? atLeast : 1 - lattice_.margin;
  }

  ISOSCOPE_HD glm::vec3 positionOf(glm::ivec3 sample, glm::vec3 shift) const {
    return glm::vec3{lattice_.origin + sample * lattice_.step} +
           shift * static_cast<float>(lattice_.step);
  }

  // Works along the edge and on the two axes across it, where twelve samples hold all that it
  // needs.
  template <class Offset>
  ISOSCOPE_HD bool fromNeighbours(const T* start, glm::vec<3, Offset> stride, glm::ivec3 sample,
                                  int axis, Vertex& vertex) const {
    const glm::ivec3 along = unitAlong(axis);
    const Offset ahead = pick(stride, along);
    const Offset lower = axis == 0 ? stride.y : stride.x;
    const Offset upper = axis == 2 ? stride.y : stride.z;
    const T* end = start + ahead;
    const T from = load(start);
    const T to = load(end);
    // Twice the gradient.
    const glm::vec3 before{difference(to, load(start - ahead)),
                           difference(load(start + lower), load(start - lower)),
                           difference(load(start + upper), load(start - upper))};
    const glm::vec3 after{difference(load(end + ahead), from),
                          difference(load(end + lower), load(end - lower)),
                          difference(load(end + upper), load(end - upper))};

    const float share = shareOfEdge(from, to);
    const glm::vec3 turned = agreeingWithEdge(before + (after - before) * share,
                                              static_cast<float>(difference(to, from)), {1, 0, 0});
    const glm::vec3 gradient{axis == 0 ? turned.x : turned.y,
                             pick(glm::vec3{turned.y, turned.x, turned.z}, along),
                             axis == 2 ? turned.x : turned.z};
    if constexpr (std::is_floating_point_v<T>) {
      const float size = std::fabs(gradient.x) + std::fabs(gradient.y) + std::fabs(gradient.z);
      const bool usable = size > 1e-30F && size < 1e30F;
      if (!usable) return false;
    }
    vertex = {positionOf(sample, shiftAlong(along, share)), packNormal(gradient * outward_)};
    return true;
  }

  ISOSCOPE_HD static T load(const T* sample) {
#ifdef __CUDA_ARCH__
    return __ldg(sample);
#else
    return *sample;
#endif
  }

  // Central differences step over thin features, and may then vanish or point inward.
  // The edge's own ends always know which way is out.
  template <class Scalar>
  ISOSCOPE_HD static glm::vec<3, Scalar> agreeingWithEdge(glm::vec<3, Scalar> gradient, Scalar rise,
                                                          glm::ivec3 along) {
    const Scalar central = pick(gradient, along);
    const Scalar agreeing = std::copysign(Scalar{1}, rise) * central <= 0 ? 2 * rise : central;
    return {along.x != 0 ? agreeing : gradient.x, along.y != 0 ? agreeing : gradient.y,
            along.z != 0 ? agreeing : gradient.z};
  }

  // Twice the slope along one axis, one-sided beside a wall or a missing sample.
  ISOSCOPE_HD double differenceAt(glm::ivec3 sample, glm::ivec3 along) const {
    const int place = pick(sample, along);
    const bool hasBefore =
        place > pick(lattice_.firstReadable, along) && !isMissing(samples_[sample - along]);
    const bool hasAfter =
        place < pick(lattice_.lastReadable, along) && !isMissing(samples_[sample + along]);
    const double before = finite(samples_[hasBefore ? sample - along : sample]);
    const double after = finite(samples_[hasAfter ? sample + along : sample]);
    return (after - before) * (hasBefore && hasAfter ? 1 : 2);
  }

  // A cap's vertex lies on its sample. Where walls meet, each wall's vertex moves a little into its
  // own wall, so that no two coincide and the caps stay exactly in their planes.
  ISOSCOPE_HD Vertex cap(glm::ivec3 sample, glm::ivec3 normal) const {
    const glm::ivec3 last = lattice_.lastSample;
    const glm::ivec3 atFirst{sample.x == 0, sample.y == 0, sample.z == 0};
    const glm::ivec3 atLast{sample.x == last.x, sample.y == last.y, sample.z == last.z};
    const glm::vec3 inward{atFirst - atLast + normal};
    return {positionOf(sample, inward * (lattice_.margin / 4)), packNormal(glm::vec3{normal})};
  }

  Samples<const T> samples_;
  Lattice lattice_;
  Real level_;
  Real levelRemainder_;  // what rounding took from level_; it matters when samples differ little
  float outward_;
  // The samples whose six neighbours are all readable.
  glm::ivec3 firstInner_;
  glm::ivec3 innerCount_;
  glm::uvec3 blockInnerCount_{0};  // none if the strides are too long for a block
};

}  // namespace isoscope
