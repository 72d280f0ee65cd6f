#pragma once

#include <optional>

#include "geometry/refine/gauge.hpp"
#include "geometry/refine/job.hpp"
#include "geometry/refine/loop_rules.hpp"
#include "geometry/refine/patterns.hpp"

// Chooses the edges that one level splits, and numbers the new vertices and triangles. Only the
// leader of an edge decides, so its triangles cannot disagree and leave a crack.
namespace isoscope::refining {

/// What becomes of a triangle.
struct alignas(16) Split {
  /// The new vertex on each side, or kNone.
  std::uint32_t middles[3];
  std::uint32_t firstChild;

  ISOSCOPE_HD std::uint32_t middleOf(Side side) const { return pick(middles, placeOf(side)); }
};

/// One level, planned.
struct Division {
  Surface parent;
  const Split* splits;
  /// For each triangle, the number of its Pattern, and above kLedShift the split sides it leads.
  const std::uint8_t* choices;
  /// Of the result.
  MeshCounts counts;

  static constexpr int kLedShift = 4;
  ISOSCOPE_HD unsigned patternOf(std::int64_t triangle) const { return choices[triangle] & 15U; }
};

/// Finds the vertices that Loop's rule would move by more than the tolerance.
struct FindRestless {
  Surface surface;
  Gauge gauge;
  std::uint8_t* restless;

  ISOSCOPE_HD void operator()(std::int64_t vertex) const {
    const Star star = surface.stars[vertex];
    const glm::vec3 centre = surface.positionOf(vertex);
    glm::vec3 area{0};
    const glm::vec3 shift = shiftOfVertex(surface, vertex, star, [&](const Blade& blade) {
      area += areaAt(surface, blade.corner, centre);
    });
    bool moves = false;
    if (star.role == Role::Smooth) moves = gauge.leavesPlane(centre, shift, area);
    if (star.role == Role::Crease) {
      moves = gauge.leavesLine(centre, shift,
                               surface.positionOf(surface.otherEnd(star.creases[0], vertex)) -
                                   surface.positionOf(surface.otherEnd(star.creases[1], vertex)));
    }
    restless[vertex] = moves ? 1 : 0;
  }
};

/// Splitting an edge moves its middle and its ends. It is split if one of them goes too far.
struct JudgeEdges {
  Surface surface;
  Gauge gauge;
  const std::uint8_t* restless;
  /// For each triangle, a bit for each side that it leads and splits.
  std::uint8_t* verdicts;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Links links = surface.links[triangle];
    unsigned verdict = 0;
    for (int place = 0; place < 3; ++place) {
      const Side side = sideOf(triangle, place);
      if (links.leads(side) && isWorthSplitting(links, side)) verdict |= 1U << place;
    }
    verdicts[triangle] = static_cast<std::uint8_t>(verdict);
  }

 private:
  ISOSCOPE_HD bool isWorthSplitting(const Links& links, Side side) const {
    if ((restless[surface.vertexAt(side)] | restless[surface.vertexAt(after(side))]) != 0) {
      return true;
    }
    const Diamond edge = diamondAt(surface, links, side);
    return gauge.leavesPlane(edge.middle(), edge.shift(),
                             glm::cross(edge.to - edge.from, edge.left - edge.right));
  }
};

/// A triangle's new vertices in the low half, and its children in the high one.
ISOSCOPE_HD std::uint64_t countsOf(unsigned pattern, unsigned led) {
  return std::uint64_t{1 + countSides(pattern)} << 32 | countSides(led);
}

struct ChooseAll {
  const Links* links;
  std::uint8_t* choices;
  std::uint64_t* counts;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Links own = links[triangle];
    unsigned led = 0;
    for (int place = 0; place < 3; ++place) {
      if (own.leads(sideOf(triangle, place))) led |= 1U << place;
    }
    choices[triangle] = static_cast<std::uint8_t>(led << Division::kLedShift | kAllSides);
    counts[triangle] = countsOf(kAllSides, led);
  }
};

struct ChooseJudged {
  Surface surface;
  Gauge gauge;
  const std::uint8_t* verdicts;
  std::uint8_t* choices;
  std::uint64_t* counts;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Links links = surface.links[triangle];
    unsigned pattern = 0;
    Side whole = 0;
    for (int place = 0; place < 3; ++place) {
      const Side side = sideOf(triangle, place);
      const Side leader = links.leads(side) ? side : links.mateOf(side);
      if ((verdicts[triangleOf(leader)] >> placeOf(leader) & 1) != 0) {
        pattern |= 1U << place;
      } else {
        whole = side;
      }
    }
    if (countSides(pattern) == 2) {
      // The shorter diagonal ends on the longer side.
      const glm::vec3 tip = surface.positionAt(before(whole));
      if (gauge.lengthOf(surface.positionAt(whole) - tip) >
          gauge.lengthOf(surface.positionAt(after(whole)) - tip)) {
        pattern |= kOtherDiagonal;
      }
    }
    const unsigned led = verdicts[triangle];
    choices[triangle] = static_cast<std::uint8_t>(led << Division::kLedShift | pattern);
    counts[triangle] = countsOf(pattern, led);
  }
};

struct NumberSplits {
  Surface surface;
  const std::uint8_t* choices;
  const std::uint64_t* firsts;
  Split* splits;

  ISOSCOPE_HD void operator()(std::int64_t triangle) const {
    const Links links = surface.links[triangle];
    Split split{{}, static_cast<std::uint32_t>(firsts[triangle] >> 32)};
    for (int place = 0; place < 3; ++place) {
      const Side side = sideOf(triangle, place);
      split.middles[place] = middleLedBy(links.leads(side) ? side : links.mateOf(side));
    }
    splits[triangle] = split;
  }

 private:
  ISOSCOPE_HD std::uint32_t middleLedBy(Side leader) const {
    const unsigned led = choices[triangleOf(leader)] >> Division::kLedShift;
    const unsigned bit = 1U << placeOf(leader);
    if ((led & bit) == 0) return kNone;
    return static_cast<std::uint32_t>(surface.vertexCount + firsts[triangleOf(leader)]) +
           countSides(led & (bit - 1));
  }
};

template <Executor E>
class Splitter {
 public:
  /// Splits every edge unless there is a gauge. The result lasts until the next call.
  Division plan(const Job<E>& job, const Surface& surface, const std::optional<Gauge>& gauge) {
    job.stages.begin("split edges");
    const std::int64_t count = surface.triangleCount;
    std::uint8_t* choices = sized(choices_, count);
    std::uint64_t* firsts = sized(firsts_, count + 1);
    if (gauge) {
      std::uint8_t* restless = sized(restless_, surface.vertexCount);
      std::uint8_t* verdicts = sized(verdicts_, count);
      job.forEach("find restless", surface.vertexCount, FindRestless{surface, *gauge, restless});
      job.forEach("judge edges", count, JudgeEdges{surface, *gauge, restless, verdicts});
      job.forEach("choose judged", count, ChooseJudged{surface, *gauge, verdicts, choices, firsts});
    } else {
      job.forEach("choose all", count, ChooseAll{surface.links, choices, firsts});
    }
    const std::uint64_t total = scanWithTotal(job.executor, firsts, count);
    const MeshCounts counts{surface.vertexCount + (total & 0xFFFFFFFF), total >> 32};
    if (counts.vertices > kMaxVertices) throw MeshTooLarge{counts};

    Split* splits = sized(splits_, count);
    job.forEach("number splits", count, NumberSplits{surface, choices, firsts, splits});
    return {surface, splits, choices, counts};
  }

 private:
  typename E::template Buffer<std::uint8_t> restless_;
  typename E::template Buffer<std::uint8_t> verdicts_;
  typename E::template Buffer<std::uint8_t> choices_;
  typename E::template Buffer<std::uint64_t> firsts_;
  typename E::template Buffer<Split> splits_;
};

}  // namespace isoscope::refining
